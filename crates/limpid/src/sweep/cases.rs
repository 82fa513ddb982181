//! The variants that a sweep draws, and the scene of each.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use bevy::math::DVec2;
use limpid_core::format::Preset;
use toml::{Table, Value, toml};

use crate::failure::Failure;
use crate::scene::{Scene, TIERS};

/// A preset, as the keys of a scene's body.
pub(super) struct Water {
    pub name: String,
    pub keys: Table,
}

/// A name; the camera's height above the surface, m; and how far it looks up, degrees.
const CAMERAS: [(&str, f64, f64); 5] = [
    ("deck", 4.0, -12.0),
    ("overhead", 40.0, -80.0),
    ("flight", 600.0, -18.0),
    ("waterline", 0.0, 0.0),
    ("under", -1.5, 30.0),
];
const WEATHERS: [&str; 4] = ["clear", "overcast", "rain", "storm"];
/// A name; the scene's table; and its elevation, degrees.
const SUNS: [(&str, &str, f64); 3] = [("noon", "sun", 65.0), ("sunset", "sun", 4.0), ("night", "moon", 30.0)];
const FOV_DEG: f64 = 50.0;
/// A ray that heads for the surface by more than this, degrees, must meet it.
const HORIZON_MARGIN_DEG: f64 = 4.0;

/// A choice of preset, tier, weather, sun and camera.
pub(super) type Case = [usize; 5];

/// Every case if `is_full`. Otherwise a small set in which every pair of choices still occurs.
pub(super) fn cases(presets: usize, is_full: bool) -> Vec<Case> {
    let sizes = [presets, TIERS.len(), WEATHERS.len(), SUNS.len(), CAMERAS.len()];
    let of_preset = |preset: usize| {
        (0..sizes[1..].iter().product()).map(move |mut rest: usize| {
            let mut case = [preset; 5];
            for axis in (1..5).rev() {
                (case[axis], rest) = (rest % sizes[axis], rest / sizes[axis]);
            }
            case
        })
    };
    if is_full {
        return (0..presets).flat_map(of_preset).collect();
    }
    // In turns, each preset takes its case that has the most new pairs, until none has any. Ties go to the choices
    // that have been drawn least.
    let (mut seen, mut chosen) = (HashSet::new(), Vec::new());
    let mut uses = sizes.map(|size| vec![0_usize; size]);
    loop {
        let before = chosen.len();
        for preset in 0..presets {
            let novelty = |case: &Case| {
                let new = pairs_in(*case).filter(|pair| !seen.contains(pair));
                new.map(|[(axis, _), _]| if axis == 0 { 10 } else { 1 }).sum::<u32>()
            };
            let wear = |case: &Case| (1..5).map(|axis| uses[axis][case[axis]] * sizes[axis]).sum::<usize>();
            let best = of_preset(preset).max_by_key(|case| (novelty(case), Reverse(wear(case))));
            if let Some(case) = best.filter(|case| novelty(case) > 0) {
                uses.iter_mut().zip(case).for_each(|(uses, choice)| uses[choice] += 1);
                seen.extend(pairs_in(case));
                chosen.push(case);
            }
        }
        if chosen.len() == before {
            chosen.sort_unstable();
            return chosen;
        }
    }
}

fn pairs_in(case: Case) -> impl Iterator<Item = [(usize, usize); 2]> {
    (0..5).flat_map(move |a| (a + 1..5).map(move |b| [(a, case[a]), (b, case[b])]))
}

pub(super) fn name_of([preset, tier, weather, sun, camera]: Case, waters: &[Water]) -> String {
    [&*waters[preset].name, TIERS[tier].0, WEATHERS[weather], SUNS[sun].0, CAMERAS[camera].0].join(", ")
}

/// The text of a scene of open water, with a post that stands in it and a block just under it.
pub(super) fn scene_text([preset, tier, weather, sun, camera]: Case, waters: &[Water]) -> Result<String, Failure> {
    let (tier, weather, (_, light, elevation)) = (TIERS[tier].0, WEATHERS[weather], SUNS[sun]);
    let mut keys = toml! {
        format = 1
        quality = { tier = tier }
        weather = { kind = weather }
    };
    keys.insert(light.into(), toml! { elevation_deg = elevation  azimuth_deg = 25 }.into());
    let mut water = waters[preset].keys.clone();
    water.remove(Preset::CONTROLS[0].key);
    keys.insert("water".into(), Value::Array(vec![water.into()]));

    let surface = Scene::parse(&keys.to_string(), "sweep")?.waters().map_err(Failure::other)?;
    let (_, height, pitch) = CAMERAS[camera];
    let y = height + f64::from(surface.at(0.0).height(DVec2::ZERO).unwrap_or(0.0));
    let (rise, run) = pitch.to_radians().sin_cos();
    let (target_y, target_z) = (y + 10.0 * rise, -10.0 * run);
    keys.extend(toml! {
        camera = { position = [0.0, y, 0.0], look_at = [0.0, target_y, target_z], fov_deg = FOV_DEG }
        object = [
            { shape = "cylinder", size = [0.5, 12.0, 0.5], position = [-3.0, 0.0, -12.0], color = "#c03020" },
            { size = [6.0, 1.0, 6.0], position = [4.5, -2.0, -11.0], color = "#d8c8a0" },
        ]
    });
    Ok(keys.to_string())
}

/// The rows, from the top, in which every ray meets the surface if nothing is in its way.
pub(super) fn rows_of_water([.., camera]: Case, rows: u32) -> Range<u32> {
    let (_, height, pitch) = CAMERAS[camera];
    let row_at = |elevation: f64| {
        let up = (elevation - pitch).to_radians().tan() / (FOV_DEG / 2.0).to_radians().tan();
        (f64::from(rows) * (0.5 - 0.5 * up).clamp(0.0, 1.0)) as u32
    };
    match height {
        0.0 => 0..0,
        ..0.0 => 0..row_at(HORIZON_MARGIN_DEG),
        _ => row_at(-HORIZON_MARGIN_DEG)..rows,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pairwise_cases_have_every_pair_in_a_tenth_as_many() {
        let pairs = |cases: &[Case]| cases.iter().flat_map(|case| pairs_in(*case)).collect::<HashSet<_>>();
        for presets in [2, 8, 30] {
            let [few, all] = [false, true].map(|is_full| cases(presets, is_full));
            assert_eq!((all.len(), pairs(&few)), (180 * presets, pairs(&all)));
            assert!(few.len() * 10 < all.len(), "{}", few.len());
        }
    }

    #[test]
    fn no_tier_has_half_of_the_pairwise_cases() {
        let few = cases(8, false);
        for tier in 0..TIERS.len() {
            assert!(2 * few.iter().filter(|case| case[1] == tier).count() < few.len());
        }
    }
}
