//! The weather as the shaders see it. `records.wgsl` describes each field.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;

use super::{Breeze, Conditions};
use crate::world::CloudLight;

/// A view shows this many local gusts, the nearest.
const MOST_GUSTS: usize = 16;
/// The cloud's pattern repeats over this many metres, as in `clouds.wgsl`.
const CLOUD_TILE: f64 = 32_000.0;
/// Cloud moves this much faster than the wind below.
const CLOUD_SPEED: f64 = 1.6;
/// The rain's pattern repeats after this many seconds, as in `records.wgsl`.
const RAIN_CYCLE: f64 = 84.0;

#[derive(SystemParam)]
pub(crate) struct AirSource<'w> {
    breeze: Res<'w, Breeze>,
    conditions: Res<'w, Conditions>,
    clouds: Res<'w, CloudLight>,
}

impl AirSource<'_> {
    pub fn air(&self) -> Air {
        Air { breeze: self.breeze.clone(), conditions: *self.conditions, clouds: *self.clouds }
    }
}

/// The weather in the render world.
pub(crate) struct Air {
    pub breeze: Breeze,
    pub conditions: Conditions,
    clouds: CloudLight,
}

impl Air {
    pub fn has_clouds(&self) -> bool {
        self.clouds.radiance.is_some()
    }

    pub fn is_raining(&self) -> bool {
        self.conditions.raindrops_per_square_metre_second() > 0.1
    }
}

#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct AirUniform {
    gusts: [Vec4; MOST_GUSTS],
    wind_readings: [Vec4; 2],
    cloud_radiance: Vec3,
    cloud_cover: f32,
    cloud_ambient: Vec3,
    sunlight: f32,
    toward_sun: Vec3,
    gust_count: u32,
    wind: Vec2,
    cloud_anchor: Vec2,
    rain_drift: Vec2,
    drop_rate: f32,
    drop_slope: f32,
    rain_seconds: f32,
}

impl AirUniform {
    /// Positions are measured from `anchor`, and `eye` is one of them.
    pub fn new(air: &Air, anchor: DVec2, eye: DVec2, seconds: f64) -> Self {
        let Air { breeze, conditions, clouds } = air;
        let mut uniform = Self {
            cloud_radiance: clouds.radiance.unwrap_or_default(),
            cloud_cover: if air.has_clouds() { conditions.cloud_cover() } else { 0.0 },
            cloud_ambient: clouds.ambient,
            sunlight: conditions.sunlight(),
            toward_sun: clouds.toward_sun,
            wind: conditions.wind_velocity(),
            cloud_anchor: ((anchor - CLOUD_SPEED * breeze.drift(seconds)) / CLOUD_TILE).fract_gl().as_vec2(),
            rain_drift: (0.6 * breeze.drift(seconds) / 64.0).fract_gl().as_vec2() * 64.0,
            drop_rate: if air.is_raining() { conditions.raindrops_per_square_metre_second() } else { 0.0 },
            drop_slope: conditions.drop_slope(),
            rain_seconds: seconds.rem_euclid(RAIN_CYCLE) as f32,
            ..default()
        };
        // Near the least wind that raises ripples, a lull leaves the water glassy. Tuned by eye.
        let contrast = 1.0.lerp(0.25, ((conditions.wind_velocity().length() - 2.5) / 8.0).clamp(0.0, 1.0).sqrt());
        for (row, (per_metre, place)) in uniform.wind_readings.iter_mut().zip(breeze.readings(anchor, seconds)) {
            *row = place.extend(per_metre).as_vec3().extend((contrast * breeze.gustiness()).min(0.97));
        }
        let placed = |(position, radius, strength): (DVec2, f32, f32)| {
            (position - anchor).as_vec2().extend(radius).extend(strength)
        };
        let mut gusts: Vec<Vec4> = breeze.gusts(seconds).map(placed).filter(|gust| gust.w > 0.0).collect();
        gusts.sort_by_cached_key(|gust| (gust.xy().distance(eye.as_vec2()) / gust.z).to_bits());
        if gusts.len() > MOST_GUSTS {
            info_once!("A view draws {MOST_GUSTS} local gusts. The smallest in the picture are left out");
        }
        for (row, gust) in uniform.gusts.iter_mut().zip(gusts) {
            *row = gust;
            uniform.gust_count += 1;
        }
        uniform
    }

    /// Whether there is rain or a local gust.
    pub fn ruffles_water(&self) -> bool {
        self.drop_rate > 0.0 || self.gust_count > 0
    }
}
