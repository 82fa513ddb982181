//! An artist's hand on the physical look.

use glam::Vec3;

use super::setting::{Setting, controls};
use crate::format::{Control, Table};
use crate::{InputError, OutOfRange};

controls! {
    /// Departures from the physical look. The defaults change nothing.
    Overrides {
        "Surface": {
            /// Multiplies the bending of what is seen from above.
            #[main] refraction: f32 = 1.0, "", 0.0..=2.0;
            /// Multiplies reflections and glitter.
            #[main] reflection: f32 = 1.0, "", 0.0..=3.0;
            /// Multiplies the colourfulness of reflections.
            reflection_saturation: f32 = 1.0, "", 0.0..=2.0;
            /// Multiplies the slopes that are too fine to see, which blur reflections and spread glitter.
            #[main] roughness: f32 = 1.0, "", 0.0..=3.0;
            /// Draws that blur out towards the viewer, or if negative across the view.
            anisotropy: f32 = 0.0, "", -0.9..=0.9;
            /// Multiplies the contrast of caustics.
            #[main] caustics: f32 = 1.0, "", 0.0..=3.0;
            /// Multiplies the amount of all foam.
            #[main] foam: f32 = 1.0, "", 0.0..=3.0;
        }
        "Tints": {
            /// Multiplies the water's own colour, seen from above, in clear weather.
            clear_tint: Vec3 = "#ffffff";
            /// Likewise under cloud.
            overcast_tint: Vec3 = "#ffffff";
            /// Likewise in rain.
            rain_tint: Vec3 = "#ffffff";
            /// Likewise in a gale under cloud.
            storm_tint: Vec3 = "#ffffff";
        }
    }
}

impl Overrides {
    /// The tint under this share of cloud, this rain, mm/h, and this wind, m/s.
    pub fn tint(&self, cloud_cover: f32, rain: f32, wind_speed: f32) -> Vec3 {
        let calm = self
            .clear_tint
            .lerp(self.overcast_tint, cloud_cover)
            .lerp(self.rain_tint, crate::math::ease(0.0, 2.0, rain));
        // From force 7 to force 9.
        calm.lerp(self.storm_tint, cloud_cover * crate::math::ease(14.0, 22.0, wind_speed))
    }
}
