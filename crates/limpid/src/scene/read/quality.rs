//! The `quality` table.

use bevy_limpid::{Reflections, Tier, WaterQuality};
use limpid_core::InputError;
use limpid_core::format::{Control, Kind, Table, Value};

/// As files spell them.
pub(crate) const TIERS: [(&str, Tier); 3] = [("desktop", Tier::Desktop), ("mobile", Tier::Mobile), ("vr", Tier::Vr)];
/// Likewise.
pub(crate) const REFLECTIONS: [(&str, Reflections); 4] = [
    ("screen", Reflections::ScreenSpace),
    ("planar", Reflections::PLANAR),
    ("probe", Reflections::Probe),
    ("sky", Reflections::Sky),
];

const fn feature(key: &'static str, help: &'static str) -> Control {
    Control::new(key, Kind::Flag, "true", help).under("Features")
}

pub(super) const QUALITY: &[Control] = &[
    Control::new(
        "tier",
        Kind::Choice(&["desktop", "mobile", "vr"]),
        "\"desktop\"",
        "The way that it is drawn. It sets the defaults of the rest.",
    ),
    Control::number("mesh_detail", "1", "The mesh strays from the true surface by about 0.8 of a pixel over this.")
        .over(0.05, 2.0, "")
        .main(),
    Control::new(
        "reflections",
        Kind::Choice(&["screen", "planar", "probe", "sky"]),
        "\"screen\"",
        "Things are mirrored by rays through the picture, by drawing the scene twice, by a probe, or not at all.",
    )
    .main(),
    Control::number("planar_resolution", "1", "The size of the mirrored picture over the camera's.")
        .over(0.05, 2.0, "")
        .only_for("reflections", &["planar"])
        .main(),
    feature("overhangs", "Roofs and piers hide the sky from the water, and keep off the rain."),
    feature("caustics", "Waves focus sunlight on what is under them."),
    feature("wave_shadows", "Waves shade each other under a low sun."),
    feature("light_shafts", "Sunlight under water shows shafts and shadows."),
    feature("motes", "Specks drift under water."),
    feature("wet_band", "Things are darker where the water has lately been."),
    feature("contact_foam", "Foam gathers round whatever pierces the surface."),
    feature("ripples", "Things leave ripples, wakes and foam."),
    feature("spray", "Splashes, bubbles, and the spray of breakers and gales."),
    feature("falling_rain", "Rain is drawn in the air."),
];

/// Each feature that can be switched, by its key.
pub(crate) fn features(quality: &mut WaterQuality) -> [(&'static str, &mut bool); 10] {
    [
        ("overhangs", &mut quality.overhangs),
        ("caustics", &mut quality.caustics),
        ("wave_shadows", &mut quality.wave_shadows),
        ("light_shafts", &mut quality.light_shafts),
        ("motes", &mut quality.motes),
        ("wet_band", &mut quality.wet_band),
        ("contact_foam", &mut quality.contact_foam),
        ("ripples", &mut quality.ripples),
        ("spray", &mut quality.spray),
        ("falling_rain", &mut quality.falling_rain),
    ]
}

/// `tier` is in place of the table's own.
pub(super) fn quality(table: Table, tier: Option<Tier>) -> Result<WaterQuality, InputError> {
    table.allow(QUALITY)?;
    let mut quality = WaterQuality::of(tier.or(table.read("tier", |value| value.choice(&TIERS))?).unwrap_or_default());
    let mut reflections =
        table.read("reflections", |value| value.choice(&REFLECTIONS))?.unwrap_or(quality.reflections.clone());
    match (table.get("planar_resolution"), &mut reflections) {
        (Some(value), Reflections::Planar { resolution, .. }) => *resolution = value.number_in(0.05..=2.0)?,
        (Some(value), _) => {
            return Err(value.error(
                "`planar_resolution` has no effect on these reflections",
                "remove it, or set `reflections` to \"planar\"",
            ));
        }
        (None, _) => {}
    }
    for (key, is_on) in features(&mut quality) {
        *is_on = table.read(key, Value::flag)?.unwrap_or(*is_on);
    }
    let mesh_detail = table.read("mesh_detail", |value| value.number_in(0.02..=4.0))?.unwrap_or(quality.mesh_detail);
    Ok(WaterQuality { reflections, mesh_detail, ..quality })
}
