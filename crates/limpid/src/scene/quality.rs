//! The `quality` table. A key that is left out has the value of the tier's template.

use bevy_limpid::{Reflections, Tier, WaterQuality};
use limpid_core::keys::Table;
use limpid_core::{InputError, choices, keys};

use super::Named;

choices!(Named<Tier> { "desktop" => Self(Tier::Desktop), "mobile" => Self(Tier::Mobile), "vr" => Self(Tier::Vr) });
choices!(Named<Reflections> {
    "screen" => Self(Reflections::ScreenSpace),
    "planar" => Self(Reflections::PLANAR),
    "probe" => Self(Reflections::Probe),
    "sky" => Self(Reflections::Sky),
});

/// Each tier, with its name in files.
pub(crate) const TIERS: &[(&str, Named<Tier>)] = Named::<Tier>::NAMED;

/// Declares the table's keys. Each feature is a key, and the `bool` of the same name in [`WaterQuality`].
macro_rules! quality_keys {
    ($(#[doc = $help:literal] $feature:ident,)*) => {
        keys! {
            #[derive(Clone)]
            pub(super) struct QualityKeys {
                /// The class of hardware to draw for. It sets the defaults of the other keys.
                tier: Named<Tier> = "desktop";
                /// Higher values add triangles. At 1 the mesh is within about 0.8 pixels of the true surface.
                mesh_detail: Option<f32>, implied("1"), limits(0.02, 4.0), usual(0.05, 2.0), main();
                /// How objects are reflected: by screen-space rays, by drawing the scene a second time, by a
                /// reflection probe, or not at all.
                reflections: Option<Named<Reflections>>, implied("\"screen\""), main();
                /// The resolution of the planar reflection, as a share of the camera's.
                planar_resolution: Option<f32>, implied("1"), limits(0.05, 2.0), only_for("reflections", &["planar"]),
                    main();
                ["Features"]
                $(#[doc = $help] $feature: Option<bool>, implied("true");)*
            }
        }

        /// Each feature that can be switched, with its key.
        pub(crate) fn features(quality: &WaterQuality) -> Vec<(&'static str, bool)> {
            vec![$((stringify!($feature), quality.$feature)),*]
        }

        fn switch_features(keys: &QualityKeys, template: WaterQuality) -> WaterQuality {
            WaterQuality { $($feature: keys.$feature.unwrap_or(template.$feature),)* ..template }
        }
    };
}

quality_keys! {
    /// Roofs and piers hide the sky from the water, and keep off the rain.
    overhangs,
    /// Waves focus sunlight on what is under them.
    caustics,
    /// Waves shade each other under a low sun.
    wave_shadows,
    /// Sunlight under water shows shafts and shadows.
    light_shafts,
    /// Specks drift under water.
    motes,
    /// Surfaces are darker where the water has recently been.
    wet_band,
    /// Foam gathers round whatever pierces the surface.
    contact_foam,
    /// Moving objects leave ripples, wakes and foam.
    ripples,
    /// Splashes, bubbles, and the spray of breakers and gales are drawn.
    spray,
    /// Rain is drawn in the air.
    falling_rain,
}

/// `tier` overrides the table's own.
pub(super) fn read(table: Table, tier: Option<Tier>) -> Result<WaterQuality, InputError> {
    let keys = QualityKeys::from_table(table)?;
    let mut quality = switch_features(&keys, WaterQuality::of(tier.unwrap_or(keys.tier.0)));
    quality.mesh_detail = keys.mesh_detail.unwrap_or(quality.mesh_detail);
    quality.reflections = keys.reflections.map_or(quality.reflections, |named| named.0);
    match (keys.planar_resolution, &mut quality.reflections) {
        (Some(given), Reflections::Planar { resolution, .. }) => *resolution = given,
        (Some(_), _) => {
            let cause = "`planar_resolution` has no effect on this tier's reflections";
            return Err(table.error_at("planar_resolution", cause, "add `reflections = \"planar\"`, or remove it"));
        }
        (None, _) => {}
    }
    Ok(quality)
}
