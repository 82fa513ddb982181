//! Checks that a scene is within its tier's budgets, and is comfortable in a headset.

use bevy_limpid::{Reflections, Tier};
use limpid_core::Comfort;
use limpid_core::keys::Table;

use super::Findings;
use crate::scene::Scene;

pub(super) fn check(scene: &Scene, root: Table, findings: &mut Findings) {
    let table = |key: &str| root.table_or_empty(key).unwrap_or(root);
    let (quality, tier) = (&scene.quality, scene.quality.tier);
    let waves = scene.ocean.iter().map(|it| &it.state.waves).chain(scene.inland.iter().map(|it| &it.waves));
    let counts = [
        ("water", "bodies of water", scene.looks().count(), tier.most_bodies()),
        ("water", "Gerstner waves", waves.map(|waves| waves.gerstner.len()).sum(), tier.most_gerstner_waves()),
        ("light", "lamps", scene.lights.len(), tier.most_lamps()),
    ];
    for (key, what, count, most) in counts.into_iter().filter(|(.., count, most)| count > most) {
        let cause = format!("there are {count} {what}, and the water of this tier draws {most} at a time");
        findings.warn("budget", root.error_at(key, cause, format!("keep to {most} in any one view")));
    }
    if tier == Tier::Desktop {
        return;
    }

    let mut lacking =
        |key: &str, cause: &str, remedy: &str| findings.warn("budget", table("quality").error_at(key, cause, remedy));
    let features = [
        ("overhangs", quality.overhangs),
        ("wave_shadows", quality.wave_shadows),
        ("light_shafts", quality.light_shafts),
        ("wet_band", quality.wet_band),
    ];
    for (key, _) in features.into_iter().filter(|(_, is_on)| *is_on) {
        lacking(key, &format!("only the desktop tier has `{key}`"), "remove it");
    }
    match quality.reflections {
        Reflections::ScreenSpace => lacking("reflections", "only the desktop tier has screen rays", "use \"probe\""),
        Reflections::Planar { .. } if tier == Tier::Mobile => {
            lacking("reflections", "planar reflections draw the scene twice, which few phones can", "use \"probe\"");
        }
        _ => {}
    }
    if tier == Tier::Vr {
        check_comfort(scene.comfort, [table("quality"), table("comfort"), table("camera")], findings);
    }
}

fn check_comfort(comfort: Option<Comfort>, [quality, own, camera]: [Table; 3], findings: &mut Findings) {
    let Comfort { max_amplitude: most, quiet_hz: [low, high], .. } = Comfort::default();
    if camera.get("antialiasing").is_some_and(|value| value.choice(&[("taa", ())]).is_ok()) {
        findings
            .warn("comfort", camera.error_at("antialiasing", "a headset gets MSAA in place of TAA", "use \"msaa4\""));
    }
    let Some(comfort) = comfort else {
        let cause = "nothing limits the waves, whose motion makes some players ill in a headset";
        return findings.warn("comfort", quality.error_at("tier", cause, "add a [comfort] table"));
    };
    if comfort.max_amplitude > most {
        let cause = format!("waves can be {} m high in a headset", comfort.max_amplitude);
        findings
            .warn("comfort", own.error_at("max_amplitude", cause, format!("keep `max_amplitude` to {most} or less")));
    }
    if comfort.quiet_hz[0] > low || comfort.quiet_hz[1] < high {
        let cause = format!("some motion from {low} to {high} Hz is left in a headset");
        findings.warn("comfort", own.error_at("quiet_hz", cause, format!("widen `quiet_hz` to [{low}, {high}]")));
    }
}
