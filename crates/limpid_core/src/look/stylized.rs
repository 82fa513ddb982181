//! The stylised look. Its defaults are tuned by eye.

use std::path::PathBuf;

use glam::{Vec2, Vec3};

use crate::keys::Control;
use crate::{Optics, keys};

keys! {
    /// Water that is painted, on the same waves, shores and wakes. Colours are linear RGB, and ranges are metres of
    /// depth, measured straight down to whatever is seen through the water.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    pub struct Stylized {
        ["Colour"]
        /// The colour of the shallowest water.
        shallow_color: Vec3 = "#00a8b8", main();
        /// The colour of deep water.
        deep_color: Vec3 = "#002c7a", main();
        /// The depth at which the colour is halfway from shallow to deep.
        shallow_range: f32 = 0.95, "m", loosely(0.02, 10.0), main();
        /// Higher values hide the bed sooner. At 1, half of it shows through 1 m of water.
        absorption: f32 = 1.7, "1/m", loosely(0.0, 10.0), main();
        /// The colour of wave crests.
        crest_color: Vec3 = "#0478b8";
        /// How strongly crests take `crest_color`.
        crest_intensity: f32 = 0.55, loosely(0.0, 1.0);
        /// How far one can see under water.
        underwater_visibility: f32 = 30.0, "m", loosely(1.0, 200.0);
        /// Shows the colours as they are, whatever the scene's light.
        unlit: bool = false;
        ["Normals"]
        /// How steep the ripples are.
        normal_strength: f32 = 0.06, loosely(0.0, 0.5), main();
        /// Repeats of the normal map per metre. A second layer has half as many.
        normal_tiling: f32 = 0.16, "1/m", loosely(0.01, 2.0);
        /// How fast the normal map scrolls along x and z. The second layer goes the other way at half the speed.
        normal_speed: Vec2 = [0.3, 0.2], "m/s", or_one_number(), loosely(-2.0, 2.0);
        ["Reflection"]
        /// The constant term of the Fresnel factor.
        fresnel_offset: f32 = 0.0, loosely(0.0, 1.0);
        /// What a grazing view adds to the Fresnel factor.
        fresnel_scale: f32 = 0.5, loosely(0.0, 2.0), main();
        /// The exponent of the Fresnel factor. Higher values confine reflections to grazing views.
        fresnel_power: f32 = 5.0, loosely(0.5, 12.0);
        /// Higher values fade reflections sooner as the view steepens, and show more of the water's colour.
        reflection_blend_power: f32 = 10.61, loosely(0.0, 30.0);
        /// How much the waves and ripples bend the reflection.
        reflection_distortion: f32 = 0.5, loosely(0.0, 1.5);
        /// The brightness of the sun's glints.
        glint_intensity: f32 = 1.5, loosely(0.0, 10.0);
        /// The angular radius of a glint.
        glint_size: f32 = 3.0, "°", loosely(0.2, 15.0);
        ["Refraction"]
        /// How far the ripples shift what is under them.
        refraction_intensity: f32 = 0.18, loosely(0.0, 1.0);
        /// The depth at which refraction starts.
        refraction_fade_start: f32 = 0.0, "m", loosely(0.0, 3.0);
        /// The further depth over which refraction grows to full strength.
        refraction_fade_range: f32 = 0.55, "m", loosely(0.01, 5.0);
        ["Caustics"]
        /// The brightness of the caustics on the bed.
        caustic_intensity: f32 = 4.0, loosely(0.0, 8.0), main();
        /// Repeats of the caustic map per metre.
        caustic_tiling: f32 = 0.2, "1/m", loosely(0.02, 2.0);
        /// How fast the two layers of caustics slide past each other.
        caustic_speed: f32 = 0.15, "m/s", loosely(0.0, 2.0);
        /// The depth at which caustics are half as bright.
        caustic_range: f32 = 6.76, "m", loosely(0.1, 30.0);
        /// The depth over which caustics fade in from the shore.
        caustic_shore_fade: f32 = 0.536, "m", loosely(0.01, 5.0);
        ["Shore"]
        /// Tints the bed near the shore.
        shore_color: Vec3 = "#48e8f0";
        /// The depth at which `shore_color` is half as strong.
        shore_range: f32 = 3.0, "m", loosely(0.01, 10.0);
        /// A bright line is drawn along the water's edge, out to this depth.
        edge_width: f32 = 0.1, "m", loosely(0.0, 1.0);
        /// The brightness of the line along the water's edge.
        edge_intensity: f32 = 0.4, loosely(0.0, 2.0);
        ["Foam"]
        /// The colour of all foam.
        foam_color: Vec3 = "#ffffff";
        /// Bands of foam lie along the shore, out to this depth.
        foam_range: f32 = 0.45, "m", loosely(0.0, 3.0), main();
        /// How opaque the foam is.
        foam_blend: f32 = 0.92, loosely(0.0, 1.0);
        /// Sets the number of bands within `foam_range`: one for each 6.28.
        foam_frequency: f32 = 15.6, "rad", loosely(0.0, 60.0);
        /// How many bands reach the shore per second.
        foam_speed: f32 = 0.22, "1/s", loosely(-2.0, 2.0);
        /// A band's width at the shore, as a share of the spacing of the bands.
        foam_width: f32 = 0.42, loosely(0.0, 1.0);
        /// How much noise breaks the bands up.
        foam_dissolve: f32 = 0.45, loosely(0.0, 2.0);
        /// The size of the blobs of noise that break the bands up.
        foam_noise_size: f32 = 0.9, "m", loosely(0.05, 10.0);
    }
    also
        map("normal_map", "A normal map that replaces the generated ripples. Green is up.").under("Normals"),
        map("caustic_map", "An image whose red channel replaces the generated caustics.").under("Caustics");
}

/// A map's path is kept in the [`Preset`](crate::format::Preset), so that the look stays `Copy`.
const fn map(key: &'static str, help: &'static str) -> Control {
    Control::of::<Option<PathBuf>>(key, help)
}

impl Stylized {
    /// A medium in which things fade to 5% at `underwater_visibility`.
    pub fn optics(&self) -> Optics {
        let extinction = 20_f32.ln() / self.underwater_visibility.max(0.01);
        Optics { absorption: extinction * Vec3::new(1.6, 1.0, 0.9), scattering: Vec3::ZERO }
    }
}
