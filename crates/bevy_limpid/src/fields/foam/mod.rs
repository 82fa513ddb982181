//! Whitecaps and their streaks. Crests break at a threshold that gives the cover that Monahan measured.

mod shared;

use std::f64::consts::PI;

use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::internal::Statistics;

use self::shared::Whitecaps;
use crate::gpu::ShareExt;
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, WaterView};

/// The share of whitecap cover that is breaking at any one time. The rest is the lace left behind. Set by eye.
const BREAKING_SHARE: f32 = 0.17;
/// The streaks' pattern repeats over this many metres. Set by eye.
const STREAK_TILE: f64 = 96.0;
/// The pattern has this many fixed directions in half a turn.
const STREAK_COURSES: f64 = 16.0;
/// The winds, m/s, at which streaks begin and are densest. WMO: they show at force 7, and are dense by force 9.
const STREAK_WINDS: [f32; 2] = [10.0, 22.0];

impl Whitecaps {
    /// Cross-fades the two fixed directions nearest the wind's. A pattern that turned would sweep round the origin.
    fn new(statistics: &Statistics, anchor: DVec2) -> Self {
        let wind_velocity = statistics.wind_velocity;
        let course = wind_velocity.to_angle() / PI * STREAK_COURSES;
        let [first, second] = [0.0, 1.0].map(|next| {
            let index = (course.floor() + next).rem_euclid(STREAK_COURSES);
            let axis = DVec2::from_angle(index * PI / STREAK_COURSES) / STREAK_TILE;
            (axis, DVec2::new(axis.dot(anchor), axis.perp_dot(anchor)).fract_gl())
        });
        let pair = |first: DVec2, second: DVec2| first.extend(second.x).extend(second.y).as_vec4();
        Self {
            streak_axes: pair(first.0, second.0),
            streak_anchors: pair(first.1, second.1),
            streak_blend: course.rem_euclid(1.0) as f32,
            streakiness: f32::inverse_lerp(STREAK_WINDS[0], STREAK_WINDS[1], wind_velocity.length() as f32)
                .clamp(0.0, 1.0),
            breaking_threshold: exceeded_with_chance(BREAKING_SHARE * statistics.whitecap_cover),
            cover: statistics.whitecap_cover,
        }
    }
}

/// The value that a unit normal exceeds with a chance of at most a half (Abramowitz and Stegun, 26.2.22).
fn exceeded_with_chance(chance: f32) -> f32 {
    let t = (-2.0 * chance.max(1e-30).ln()).sqrt();
    t - (2.30753 + 0.27061 * t) / (1.0 + 0.99229 * t + 0.04481 * t * t)
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Fields, prepare);
}

fn prepare(water: If<Res<ExtractedWater>>, mut views: Query<&mut WaterView, With<Drawn>>) {
    for mut view in &mut views {
        let whitecaps = Whitecaps::new(&water.statistics, view.camera.viewpoint.anchor);
        view.frame.write(&whitecaps);
    }
}
