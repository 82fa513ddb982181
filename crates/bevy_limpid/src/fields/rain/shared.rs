//! The rain as shaders see it.

use bevy::prelude::*;

use crate::gpu::shared;

shared! {
    constants {
        /// The rain's pattern repeats after this many seconds, which each drop's life divides.
        RAIN_CYCLE: f64 = 84.0;
        /// The wind carries drops at this share of its speed 10 m up. Set by eye.
        RAIN_WIND_SHARE: f64 = 0.6;
    }
    structs {
        Rain as frame.rain {
            /// How far the wind has carried it, m.
            drift: Vec2,
            /// Drops over 1 mm, for each square metre and second.
            drop_rate: f32,
            /// Drops are rarer by e for each 1 / `drop_slope` millimetres.
            drop_slope: f32,
            /// The clock, up to [`RAIN_CYCLE`].
            seconds: f32,
        }
    }
}
