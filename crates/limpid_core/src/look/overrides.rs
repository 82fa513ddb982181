//! An artist's adjustments to the physical look.

use glam::Vec3;

use crate::keys;

keys! {
    /// Adjustments to the physical look. The defaults change nothing.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    pub struct Overrides {
        ["Surface"]
        /// Multiplies the refraction of what is seen from above.
        refraction: f32 = 1.0, loosely(0.0, 2.0), main();
        /// Multiplies reflections and glitter.
        reflection: f32 = 1.0, loosely(0.0, 3.0), main();
        /// Multiplies the saturation of reflections.
        reflection_saturation: f32 = 1.0, loosely(0.0, 2.0);
        /// Multiplies the roughness from ripples too small to see. Higher values blur reflections and spread glitter.
        roughness: f32 = 1.0, loosely(0.0, 3.0), main();
        /// Stretches blurred reflections towards the viewer. Negative values stretch them sideways.
        anisotropy: f32 = 0.0, loosely(-0.9, 0.9);
        /// Multiplies the contrast of caustics.
        caustics: f32 = 1.0, loosely(0.0, 3.0), main();
        /// Multiplies the amount of all foam.
        foam: f32 = 1.0, loosely(0.0, 3.0), main();
        ["Tints"]
        /// Multiplies the water's own colour, seen from above, in clear weather.
        clear_tint: Vec3 = "#ffffff";
        /// Multiplies the water's own colour under cloud.
        overcast_tint: Vec3 = "#ffffff";
        /// Multiplies the water's own colour in rain.
        rain_tint: Vec3 = "#ffffff";
        /// Multiplies the water's own colour in a gale under cloud.
        storm_tint: Vec3 = "#ffffff";
    }
}

impl Overrides {
    /// The tint for a cloud cover from 0 to 1, rain in mm/h and wind in m/s.
    pub fn tint(&self, cloud_cover: f32, rain: f32, wind_speed: f32) -> Vec3 {
        let calm = self
            .clear_tint
            .lerp(self.overcast_tint, cloud_cover)
            .lerp(self.rain_tint, crate::math::ease(0.0, 2.0, rain));
        // From force 7 to force 9.
        calm.lerp(self.storm_tint, cloud_cover * crate::math::ease(14.0, 22.0, wind_speed))
    }
}
