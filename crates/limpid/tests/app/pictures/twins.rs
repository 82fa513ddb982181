//! The shipped WGSL functions, run alone, against the CPU's versions and against the laws that have none.
//!
//! The bounds leave room for a GPU's sine and cosine, which Vulkan allows to be off by 5 × 10⁻⁴.

use std::f32::consts::FRAC_PI_2;

use limpid_core::internal::{Random, WARP, twins};
use limpid_core::{Jerlov, Optics};

use super::compute::Kernel;
use super::*;

/// Runs WGSL on seeded inputs, and compares its answers with Rust's.
struct Rig(Renderer);

impl Rig {
    fn new() -> Self {
        Self(renderer(EVEN_SKY, 8, 8))
    }

    /// The worst difference between `wgsl` and `rust`. Both get `a` and `b`, whose components run from 0 to 1.
    fn worst_difference(&mut self, import: &str, wgsl: &str, rust: impl Fn(Vec4, Vec4) -> Vec4) -> f32 {
        let source = format!(
            "#import limpid::{import}
            @group(0) @binding(0) var<storage, read_write> rows: array<array<vec4f, 2>>;
            @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{
                let a = rows[id.x][0];
                let b = rows[id.x][1];
                rows[id.x][0] = {wgsl};
            }}"
        );
        let mut random = Random::new(7);
        let mut draw = || Vec4::from_array([(); 4].map(|()| random.unit()));
        let inputs: Vec<[Vec4; 2]> = (0..4000).map(|_| [draw(), draw()]).collect();
        let kernel = Kernel::new(&mut self.0, &source, None);
        self.0.settle().unwrap();
        let answers = kernel.run(&mut self.0, &inputs);
        worst(inputs.iter().zip(answers).flat_map(|([a, b], [answer, _])| (answer - rust(*a, *b)).to_array()))
    }
}

#[test]
fn breakers_and_swash_have_the_shape_that_queries_give_them() {
    let mut rig = Rig::new();
    // Waves up to 3 m high, from 0.3 m up the beach to 4 m deep, and from unbroken to long overdue.
    let breaker = rig.worst_difference(
        "maths::breakers::{IncomingWave, breaker}",
        "vec4(breaker(
            IncomingWave(2.0 * a.xy - 1.0, 1.0 + a.z, 0.05 + a.w, 0.3 * b.w), 4.3 * b.x * b.x - 0.3, 40.0 * b.yz, 0.0,
        ).height)",
        |a, b| {
            let depth = 4.3 * b.x * b.x - 0.3;
            Vec4::splat(twins::breaker(2.0 * a.xy() - 1.0, 1.0 + a.z, 0.05 + a.w, 0.3 * b.w, depth, 40.0 * b.yz()))
        },
    );
    assert_within("a breaker's height, m", breaker, 0.0..=1e-3);
    let swash = rig.worst_difference(
        "maths::breakers::{front_of, highest_swash}",
        "vec4(highest_swash(3.0 * a.x), vec3(front_of(a.y, 3.0 * a.x)))",
        |a, _| Vec4::splat(twins::swash_front(a.y, 3.0 * a.x)).with_x(twins::highest_swash(3.0 * a.x)),
    );
    assert_within("the swash, m", swash, 0.0..=1e-5);
    let lumps = rig.worst_difference("maths::breakers::lumps", "vec4(lumps(40.0 * a.xy))", |a, _| {
        Vec4::splat(twins::lumps(40.0 * a.xy()))
    });
    assert_within("a roller's lumps", lumps, 0.0..=1e-3);
    let phase = rig.worst_difference("fields::surf::trains::turned", "turned(20.0 * a.x - 10.0).xyxy", |a, _| {
        twins::turned(20.0 * a.x - 10.0).xyxy()
    });
    assert_within("a train's phase", phase, 0.0..=6e-4);
}

#[test]
fn cascades_are_warped_filtered_and_carried_as_queries_do_it() {
    let mut rig = Rig::new();
    let [u, v] = [WARP.shift_u, WARP.shift_v].map(|shift| format!("vec3({}, {}, {})", shift.x, shift.y, shift.z));
    let warp = rig.worst_difference(
        "fields::waves::{cascade::warp_shift, shared::Warp}",
        &format!("warp_shift(Warp(vec3(0.0), vec3(0.0), {u}, {v}, 0u), 8.0 * a.xyz - 4.0).xyxy"),
        |a, _| twins::warp_shift(8.0 * a.xyz() - 4.0).xyxy(),
    );
    assert_within("the warp, in tiles", warp, 0.0..=1e-6);
    // A bilinear tap between two texels stands for both of their weights.
    let spline = rig.worst_difference("maths::filters::spline_taps", "spline_taps(a.xy)[0].xyxy", |a, _| {
        a.xy().map(|t| twins::spline_weights(t)[2..].iter().sum()).xyxy()
    });
    let taps = "vec4(spline_taps(a.xy)[1], spline_taps(a.xy)[2])";
    let places = rig.worst_difference("maths::filters::spline_taps", taps, |a, _| {
        let [x, y] = [a.x, a.y].map(twins::spline_weights);
        let (near, far) = (|w: [f32; 4]| -w[0] / (w[0] + w[1]), |w: [f32; 4]| 1.0 + w[3] / (w[2] + w[3]));
        vec4(near(x), near(y), far(x), far(y))
    });
    assert_within("the spline's taps", spline.max(places), 0.0..=1e-5);
    let carried = rig.worst_difference(
        "fields::bodies::current::share_of_waves",
        "vec4(share_of_waves(1.0 - 2.0 * abs(a.x - 0.5), b.xy, 0.2 + 6.0 * b.z))",
        |a, b| {
            let cycles = vec2(a.x, (a.x + 0.5).fract()) - 0.5;
            Vec4::splat(twins::carried_shares(cycles, b.xy(), 0.2 + 6.0 * b.z).x)
        },
    );
    assert_within("a carried copy's share", carried, 0.0..=1e-4);
}

#[test]
fn the_medium_dims_and_scatters_as_the_optics_say() {
    let mut rig = Rig::new();
    for optics in [Jerlov::Pure, Jerlov::II, Jerlov::Coastal5].map(Optics::jerlov) {
        let (absorption, back) = (optics.absorption, optics.backscattering());
        let terms = [absorption, optics.scattering, back].map(|it| format!("vec3({}, {}, {})", it.x, it.y, it.z));
        let medium = format!("medium_of({})", terms.join(", "));
        let difference = rig.worst_difference(
            "maths::medium::{contrast_left, deep_reflectance, medium_of}",
            &format!("vec4(contrast_left({medium}, 30.0 * a.x), deep_reflectance({medium}).b)"),
            |a, _| optics.contrast_left(30.0 * a.x).extend(twins::deep_reflectance(back.z / (absorption.z + back.z))),
        );
        assert_within("contrast and reflectance", difference, 0.0..=1e-5);
    }
}

#[test]
fn the_surface_reflects_by_fresnels_equations_and_refracts_by_snells_law() {
    const INDEX: f32 = 1.333;
    // The equations in angles, which the shaders do not use.
    let fresnel = |angle: f32, ratio: f32| match (angle.sin() / ratio).asin() {
        far if far.is_nan() => 1.0,
        far => {
            let (less, more) = (angle - far, angle + far);
            0.5 * ((less.sin() / more.sin()).powi(2) + (less.tan() / more.tan()).powi(2))
        }
    };
    let angle = |share: f32| (0.01 + 0.98 * share) * FRAC_PI_2;
    let cosine = "cos((0.01 + 0.98 * a.x) * 1.5707964)";
    let mut rig = Rig::new();
    let exact = rig.worst_difference(
        "maths::fresnel::{REFRACTIVE_INDEX, reflectance, refracted_cosine}",
        &format!(
            "vec3(reflectance({cosine}, REFRACTIVE_INDEX), reflectance({cosine}, 1.0 / REFRACTIVE_INDEX),
            refracted_cosine({cosine})).xyzz"
        ),
        |a, _| {
            let refracted = (angle(a.x).sin() / INDEX).asin().cos();
            vec4(fresnel(angle(a.x), INDEX), fresnel(angle(a.x), 1.0 / INDEX), refracted, refracted)
        },
    );
    assert_within("reflectance from either side, and refraction", exact, 0.0..=1e-3);
    let fit = rig.worst_difference(
        "maths::fresnel::reflectance_from_air",
        &format!("vec4(log(reflectance_from_air({cosine})))"),
        |a, _| Vec4::splat(fresnel(angle(a.x), INDEX).ln()),
    );
    assert_within("the fit from the air, relative", fit, 0.0..=0.004);
}
