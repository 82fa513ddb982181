//! The tables within a `water` table that flows.

use bevy::math::DVec2;
use limpid_core::{Fill, Spring, keys};

keys! {
    #[derive(Clone)]
    pub(super) struct SpringKeys {
        /// Its middle, as x and z.
        position: DVec2 = [0, 0], "m", coordinates();
        /// It is widened if water would well up in it faster than 2 m/s.
        radius: f32 = 1, "m", limits(0.0, 1e3), usual(0.1, 20.0);
        /// The water that it gives. A negative discharge drains.
        discharge: f32 = 1, "m³/s", limits(-Spring::GREATEST_DISCHARGE, Spring::GREATEST_DISCHARGE), usual(-20.0, 50.0);
    }
}

keys! {
    #[derive(Clone)]
    pub(super) struct FillKeys {
        /// Its corners, each as x and z.
        outline: Vec<DVec2>, "m", required("[[-10, -10], [10, -10], [10, 10], [-10, 10]]"), coordinates();
        /// The height of its surface.
        level: f32, "m", required("3"), limits(-1e5, 1e5), usual(-20.0, 20.0);
    }
}

impl From<SpringKeys> for Spring {
    fn from(SpringKeys { position, radius, discharge }: SpringKeys) -> Self {
        Self { position, radius, discharge }
    }
}

impl From<FillKeys> for Fill {
    fn from(FillKeys { outline, level }: FillKeys) -> Self {
        Self { outline, level }
    }
}
