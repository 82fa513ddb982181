//! The sea as the shaders see it. `frame/bindings.wgsl` and `fields/sampling.wgsl` describe each field.

use std::f64::consts::PI;

use bevy::math::{DMat2, DVec2};
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use limpid_core::internal::{CASCADES, Trochoid, WARP};
use limpid_core::shared::CASCADE_COUNT;

use super::WaterView;
use crate::fields::{ANISOTROPY, Fields, needs_spline};
use crate::frame::extract::ExtractedWater;
use crate::light::Whitecaps;
use crate::ripples::{self, GpuRippleLevel};
use crate::surface::Viewpoint;
use crate::weather::AirUniform;

/// The length of `trochoids` in `frame/bindings.wgsl`.
const MOST_FORWARD_TROCHOIDS: usize = 512;
/// The mist's wisps repeat over this many metres, as in `mist_light.wgsl`.
const MIST_TILE: f64 = 256.0;
/// M/s. It is fixed, since a speed that followed the wind would make the wisps race when the wind changed.
const MIST_DRIFT: DVec2 = DVec2::new(0.35, 0.15);
/// M/s. It is fixed for the same reason.
const DUCKWEED_DRIFT: DVec2 = DVec2::new(0.08, 0.06);
/// The anchor's place among the duckweed wraps round at this many metres.
const DUCKWEED_TILE: f64 = 64.0;

/// Sends each view's sea, once the simulation has said where it put this frame's waves.
pub(crate) fn send_seas(
    mut views: Query<&mut WaterView>,
    fields: If<Res<Fields>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    for mut view in &mut views {
        view.sea.get_mut().displacement_layers = fields.displacement_layers.into();
        view.sea.write_buffer(&device, &queue);
    }
}

#[derive(ShaderType, Clone, Copy, Default)]
struct GpuWarp {
    cycles_u: Vec3,
    cycles_v: Vec3,
    shift_u: Vec3,
    shift_v: Vec3,
}

#[derive(ShaderType, Clone, Copy, Default)]
struct GpuCascade {
    axis: Vec2,
    anchor: Vec2,
    warp_phases: Vec3,
    warp: f32,
    slope_covariance: Vec3,
    shortest_wavelength: f32,
    breaking_per_squeeze: f32,
    breaking_share: f32,
    is_splined: u32,
}

#[derive(ShaderType, Clone, Copy, Default)]
struct Streaks {
    axes: Vec4,
    anchors: Vec4,
    blend: f32,
    strength: f32,
}

#[derive(ShaderType, Clone, Default)]
pub(crate) struct SeaUniform {
    cascades: [GpuCascade; CASCADE_COUNT],
    warp: GpuWarp,
    streaks: Streaks,
    air: AirUniform,
    pub ripples: [GpuRippleLevel; ripples::LEVELS],
    capillary_covariance: Vec3,
    chop: f32,
    absorption: Vec3,
    anisotropy: f32,
    scattering: Vec3,
    height_deviation: f32,
    backscattering: Vec3,
    slope_deviation: f32,
    breaking_threshold: f32,
    whitecap_cover: f32,
    trochoid_count: u32,
    reach: f32,
    slow_cycle: f32,
    mist_density: f32,
    mist_height: f32,
    mist_drift: Vec2,
    displacement_layers: UVec2,
    pub ripple_reach: f32,
    pub body_count: u32,
    duckweed_anchor: Vec2,
    duckweed: f32,
}

impl SeaUniform {
    /// The sea with positions measured from the view's anchor. What grows with distance is reduced here, in `f64`.
    ///
    /// Its medium is that of the body `home`. No water in view strays farther than `reach`, m.
    pub fn new(water: &ExtractedWater, view: &Viewpoint, home: usize, reach: f32, is_forward: bool) -> Self {
        let anchor = view.anchor;
        let optics = water.optics_of(home);
        let statistics = &water.statistics;
        let whitecaps = Whitecaps::new(statistics);
        let cascades = std::array::from_fn(|index| {
            let (layout, held) = (&CASCADES[index], &statistics.cascades[index]);
            let tile = layout.tile_from_world() * anchor;
            GpuCascade {
                axis: layout.tile_from_world().row(0).as_vec2(),
                anchor: tile.fract_gl().as_vec2(),
                warp_phases: WARP.phases(tile).fract_gl().as_vec3(),
                warp: layout.warp as f32,
                slope_covariance: packed(held.slope_covariance),
                shortest_wavelength: layout.shortest_wavelength() as f32,
                breaking_per_squeeze: whitecaps.shares[index] / held.slope_variance().max(1e-12).sqrt() as f32,
                breaking_share: whitecaps.shares[index],
                is_splined: needs_spline(statistics, index).into(),
            }
        });
        let authored_variance: f64 = water.trochoids.iter().map(|wave| wave.amplitude.powi(2) / 2.0).sum();
        let slope = packed(statistics.slope_covariance());
        Self {
            cascades,
            warp: GpuWarp {
                cycles_u: WARP.cycles_u.as_vec3(),
                cycles_v: WARP.cycles_v.as_vec3(),
                shift_u: WARP.shift_u.as_vec3(),
                shift_v: WARP.shift_v.as_vec3(),
            },
            streaks: Streaks::new(statistics.wind_velocity, whitecaps.streakiness, anchor),
            air: AirUniform::new(&water.air, anchor, view.eye.xz(), water.seconds),
            ripples: default(),
            capillary_covariance: packed(statistics.capillary_slope),
            chop: statistics.chop,
            absorption: optics.absorption,
            anisotropy: ANISOTROPY[usize::from(is_forward)].into(),
            scattering: optics.scattering,
            height_deviation: ((statistics.significant_height() / 4.0).powi(2) + authored_variance).sqrt() as f32,
            backscattering: optics.backscattering(),
            slope_deviation: ((slope.x + slope.y) / 2.0).sqrt(),
            breaking_threshold: whitecaps.threshold,
            whitecap_cover: statistics.whitecap_cover,
            trochoid_count: water.trochoids.len().min(if is_forward { MOST_FORWARD_TROCHOIDS } else { usize::MAX })
                as u32,
            reach,
            slow_cycle: water.slow_cycle(),
            mist_density: water.mist.map_or(0.0, |mist| mist.density()),
            mist_height: water.mist.unwrap_or_default().height,
            mist_drift: ((anchor - MIST_DRIFT * water.seconds) / MIST_TILE).fract_gl().as_vec2(),
            displacement_layers: UVec2::ZERO,
            ripple_reach: 0.0,
            body_count: 0,
            duckweed_anchor: ((anchor - DUCKWEED_DRIFT * water.seconds) / DUCKWEED_TILE).fract_gl().as_vec2()
                * DUCKWEED_TILE as f32,
            duckweed: water.sea.comfort().map_or(0.0, |it| it.duckweed),
        }
    }

    /// Whether it has no mist, rain, local gusts, duckweed or Gerstner waves, and no slopes that need a spline.
    pub fn is_plain(&self) -> bool {
        self.mist_density == 0.0
            && self.duckweed == 0.0
            && self.trochoid_count == 0
            && !self.air.ruffles_water()
            && self.cascades.iter().all(|it| it.is_splined == 0)
    }
}

impl Streaks {
    /// The streaks' pattern repeats over this many metres.
    const TILE: f64 = 96.0;
    /// The pattern has this many fixed courses in half a turn.
    const COURSES: f64 = 16.0;

    /// Cross-fades the two fixed courses nearest the wind's. Turning the pattern would swing it about the origin.
    fn new(wind_velocity: DVec2, strength: f32, anchor: DVec2) -> Self {
        let course = wind_velocity.to_angle() / PI * Self::COURSES;
        let [first, second] = [0.0, 1.0].map(|next| {
            let index = (course.floor() + next).rem_euclid(Self::COURSES);
            let axis = DVec2::from_angle(index * PI / Self::COURSES) / Self::TILE;
            (axis, DVec2::new(axis.dot(anchor), axis.perp_dot(anchor)).fract_gl())
        });
        let pair = |first: DVec2, second: DVec2| first.extend(second.x).extend(second.y).as_vec4();
        Self {
            axes: pair(first.0, second.0),
            anchors: pair(first.1, second.1),
            blend: course.rem_euclid(1.0) as f32,
            strength,
        }
    }
}

fn packed(covariance: DMat2) -> Vec3 {
    Vec3::new(covariance.x_axis.x as f32, covariance.y_axis.y as f32, covariance.x_axis.y as f32)
}

#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct GpuTrochoid {
    direction: Vec2,
    wavenumber: f32,
    amplitude: f32,
    phase: f32,
    #[shader(size(12))]
    last_phase: f32,
}

impl GpuTrochoid {
    pub fn new(wave: &Trochoid, anchor: DVec2, seconds: f64, last_seconds: f64) -> Self {
        Self {
            direction: wave.wave_vector.normalize().as_vec2(),
            wavenumber: wave.wave_vector.length() as f32,
            amplitude: wave.amplitude as f32,
            phase: wave.phase(anchor, seconds) as f32,
            last_phase: wave.phase(anchor, last_seconds) as f32,
        }
    }
}
