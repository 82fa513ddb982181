//! Fills in a body's look.

use bevy::math::DVec2;
use limpid_core::look::{self, Stylized};

use super::shared::{Overrides, SECOND_CAUSTICS, Style};
use crate::Conditions;

/// A struct with some fields copied by name from a source. The rest must all be given.
macro_rules! copied {
    ($name:ident { $($given:ident: $value:expr,)* } from $source:ident { $($copied:ident)* }) => {
        $name { $($given: $value,)* $($copied: $source.$copied,)* }
    };
}

impl Overrides {
    pub(super) fn new(overrides: &look::Overrides, weather: &Conditions) -> Self {
        let tint = overrides.tint(weather.cloud_cover(), weather.rain_mm_per_hour(), weather.wind_velocity().length());
        copied!(Self { tint: tint, } from overrides {
            refraction reflection reflection_saturation roughness anisotropy caustics foam
        })
    }
}

impl Style {
    /// `layer` is that of its maps among the patterns. What grows with distance or time is reduced here, in `f64`.
    pub(super) fn new(style: &Stylized, layer: u32, anchor: DVec2, seconds: f64) -> Self {
        let anchors = |layers: [(f64, DVec2); 2]| {
            let [first, second] =
                layers.map(|(tiling, speed)| ((anchor - speed * seconds) * tiling).fract_gl().as_vec2());
            first.extend(second.x).extend(second.y)
        };
        let (tiling, speed) = (f64::from(style.normal_tiling), style.normal_speed.as_dvec2());
        let (fineness, slide) =
            (f64::from(style.caustic_tiling), DVec2::new(0.8, 0.6) * f64::from(style.caustic_speed));
        copied!(Self {
            foam_cycle: (seconds * f64::from(style.foam_speed)).rem_euclid(1.0) as f32,
            is_unlit: style.unlit.into(),
            layer: layer,
            normal_anchors: anchors([(tiling, speed), (tiling / 2.0, -speed / 2.0)]),
            caustic_anchors: anchors([(fineness, slide), (fineness * SECOND_CAUSTICS, -slide)]),
        } from style {
            shallow_color shallow_range deep_color absorption crest_color crest_intensity shore_color shore_range
            foam_color foam_range normal_strength normal_tiling fresnel_offset fresnel_scale fresnel_power
            reflection_blend_power reflection_distortion glint_intensity glint_size refraction_intensity
            refraction_fade_start refraction_fade_range caustic_intensity caustic_tiling caustic_range
            caustic_shore_fade edge_width edge_intensity foam_blend foam_frequency foam_width foam_dissolve
            foam_noise_size
        })
    }
}
