//! Breakers overturn where they should, and their foam goes with the water.

use super::compute::Kernel;
use super::*;

const HEIGHT: f32 = 2.0;

/// A 2 m, 10 s wave on a beach of 1 in `run`, whose shoreline is at x = 200.
fn beach(run: f32, keys: &str) -> (tempfile::TempDir, String) {
    let (folder, ground) = terrain(440, |at| ((at.x - 200.0) / run).max(-20.0));
    let wave = "waves.gerstner = [{ wavelength = 156, steepness = 0.0403, from_deg = 270 }]";
    (folder, format!("{EVEN_SKY}{ground}weather.beaufort = 0\nquality.spray = false\n{keys}\n[[water]]\n{wave}\n"))
}

/// The drawn points of water that lie within 2 m of z = 0, from a camera that looks at the surface where x = `x`.
fn section(renderer: &mut Renderer, x: f32, from: Vec3) -> Vec<Vec2> {
    aim(renderer, Vec3::X * x + from, Vec3::X * x);
    positions(renderer).pixels().filter(|it| it.w == 1.0 && it.z.abs() < 2.0).map(|it| it.xy()).collect()
}

/// The x of the steepest face, among depths of 1 to 4.5 m.
fn face(water: &Moment, run: f32) -> f32 {
    let places = (0..2000).map(|index| 200.0 - run * (1.0 + 3.5 * index as f32 / 2000.0));
    let steepness = |x: &f32| water.sample(DVec2::new((*x).into(), 0.0)).unwrap().normal.x;
    places.max_by(|a, b| steepness(a).total_cmp(&steepness(b))).unwrap()
}

/// Through one period, the greatest height of water over other water, m.
fn overhangs(run: f32, tier: bevy_limpid::Tier, step: f64) -> Vec<f32> {
    let (_folder, text) = beach(run, "");
    let (waters, mut renderer) = (scene(&text).waters().unwrap(), renderer(&text, 24, 240));
    set_tier(&mut renderer, tier);
    let overhang = |index: u32| {
        renderer.set_time(step * f64::from(index));
        let x = face(&waters.at(renderer.time()), run);
        let (top, front) =
            (section(&mut renderer, x, vec3(0.01, 9.0, 0.0)), section(&mut renderer, x, vec3(7.0, 0.0, 0.0)));
        let under = |low: &Vec2| {
            let near = top.iter().filter(|high| high.x > low.x && high.x < low.x + 0.1);
            near.map(|high| high.y - low.y).reduce(f32::min)
        };
        front.iter().filter_map(under).fold(0.0, f32::max)
    };
    (0..(10.0 / step) as u32).map(overhang).collect()
}

#[test]
fn a_two_metre_wave_overturns_on_a_steep_beach_and_spills_on_a_gentle_one() {
    for tier in PATHS {
        let [steep, gentle] = [(15.0, 0.25), (80.0, 0.5)].map(|(run, step)| worst(overhangs(run, tier, step)));
        assert_within(&format!("the overhang on 1:15 in m, {tier:?}"), steep, 0.5 * HEIGHT..=2.0 * HEIGHT);
        assert_within(&format!("the overhang on 1:80 in m, {tier:?}"), gentle, 0.0..=0.1 * HEIGHT);
    }
}

/// The outline of a lip, and of the face under it, in wave heights.
fn outline(renderer: &mut Renderer, kernel: &Kernel, progress: f32) -> Vec<Vec2> {
    let rows: Vec<Vec4> = (0..250).map(|index| vec4(index as f32 / 200.0, progress, 0.0, 0.0)).collect();
    kernel.run(renderer, &rows).iter().map(|row| row.xy()).collect()
}

#[test]
fn the_hollow_under_a_lip_has_the_shape_that_lidar_finds() {
    let source = "#import limpid::maths::constants::{BREAKER_LEAN, PLUNGING_FACE}
        #import limpid::maths::lip::{bare_face, lip_profile}
        @group(0) @binding(0) var<storage, read_write> rows: array<vec4f>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
            let row = rows[id.x];
            let face = bare_face(max(row.x, 1.0), BREAKER_LEAN, PLUNGING_FACE);
            rows[id.x] = select(face, lip_profile(row.x, row.y, face), row.x < 1.0).xyxy;
        }";
    let mut renderer = renderer(EVEN_SKY, 8, 8);
    let kernel = Kernel::new(&mut renderer, source, None);
    renderer.settle().unwrap();
    let outline = outline(&mut renderer, &kernel, 1.0);
    let tip = (0..200).max_by(|&a, &b| outline[a].x.total_cmp(&outline[b].x)).unwrap();
    let hollow: Vec<Vec2> = outline[tip..].iter().copied().filter(|it| it.x <= outline[tip].x).collect();
    let chords = hollow.iter().flat_map(|a| hollow.iter().map(move |b| *b - *a));
    let longest = chords.clone().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
    let width = worst(chords.map(|chord| chord.perp_dot(longest.normalize())));
    let area = 0.5 * hollow.windows(2).map(|it| (it[0] - hollow[0]).perp_dot(it[1] - hollow[0])).sum::<f32>().abs();
    assert_within(
        "the gap under the tip as it lands, over H",
        hollow[0].distance(hollow[hollow.len() - 1]),
        0.0..=0.15,
    );
    assert_within("its length over its width", longest.length() / width, 1.7..=3.15);
    assert_within("its area over H²", area, 0.05..=0.3);
}

#[test]
fn a_lip_takes_as_long_to_land_as_in_a_wave_tank() {
    const STEP: f64 = 0.05;
    let (_folder, text) = beach(15.0, "");
    let (waters, mut renderer) = (scene(&text).waters().unwrap(), renderer(&text, 24, 240));
    // Seen from above: how far the lip's tip is over the water under it, m.
    let mut drop = |index: usize| {
        renderer.set_time(STEP * (index % 200) as f64);
        let water = waters.at(renderer.time());
        let mut top = section(&mut renderer, face(&water, 15.0), vec3(0.01, 9.0, 0.0));
        top.sort_by(|a, b| a.x.total_cmp(&b.x));
        let lift = |it: &&Vec2| it.y - water.height(DVec2::new(it.x.into(), 0.0)).unwrap();
        let tip = top.iter().rfind(|it| lift(it) > 0.05 * HEIGHT);
        tip.map_or(0.0, |tip| lift(&tip))
    };
    // It is found roughly first, and then followed for 1.2 s to each side.
    let rough = (0..200).step_by(8).map(|index| (index, drop(index))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
    let drops: Vec<f32> = (rough + 176..=rough + 224).map(drop).collect();
    let highest = (0..drops.len()).max_by(|&a, &b| drops[a].total_cmp(&drops[b])).unwrap();
    let is_aloft = |drop: &&f32| **drop >= 0.3 * drops[highest];
    let (before, after) = drops.split_at(highest);
    let steps = before.iter().rev().take_while(is_aloft).count() + after.iter().take_while(is_aloft).count();
    let seconds = STEP as f32 * steps as f32;
    assert_within("its fall over 1.5 √(H/g)", seconds / (1.5 * (HEIGHT / 9.81).sqrt()), 0.7..=1.3);
}

#[test]
fn foam_in_the_surf_moves_with_the_queried_water() {
    const PIXEL: f32 = 0.05;
    const STEP: f64 = 0.25;
    let (_folder, text) =
        beach(40.0, "camera = { position = [130, 50, 0], look_at = [130, 0, 0], orthographic_height = 4.8 }");
    let text = text + "optics = { absorption = 30, scattering = 0 }";
    let (waters, mut renderer) = (scene(&text).waters().unwrap(), renderer(&text, 160, 96));
    let speeds = (0..10).filter_map(|second| {
        let [queried, later] =
            [0.0, STEP].map(|it| waters.at(f64::from(second) + it).sample(DVec2::X * 130.0).unwrap());
        let speed = 0.5 * (queried.velocity.x + later.velocity.x);
        // In a passing face, and at slack water, a patch has no one speed.
        if speed.abs() < 0.4 || (queried.velocity.x - later.velocity.x).abs() > 0.4 * speed.abs() {
            return None;
        }
        let [before, after] = [0.0, STEP].map(|it| {
            renderer.set_time(f64::from(second) + it);
            radiance(&mut renderer)
        });
        let misfit = |shift: i32| before.crop(56, 0, 48, 96).difference(&after.crop((56 + shift) as u32, 0, 48, 96));
        let best = (-30..=30).min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap();
        let [left, middle, right] = [-1, 0, 1].map(|it| misfit(best + it));
        let shift = best as f32 + 0.5 * (left - right) / (left.max(right) - middle);
        Some((shift * PIXEL / STEP as f32, speed))
    });
    let speeds: Vec<(f32, f32)> = speeds.collect();
    println!("drawn and queried, m/s: {speeds:.2?}");
    assert!(speeds.iter().any(|it| it.1 > 0.0) && speeds.iter().any(|it| it.1 < 0.0));
    speeds.iter().for_each(|(drawn, queried)| assert_within("drawn over queried", drawn / queried, 0.8..=1.2));
}
