//! How high each train stands over the bed.

use std::f32::consts::TAU;

use super::Train;
use super::dispersion::Dispersion;
use super::fronts::Fronts;
use super::seabed::Seabed;

/// The most that converging rays multiply the energy. Where they cross, ray theory has no bound. Set by eye.
const MOST_FOCUS: f32 = 2.0;
/// The share of the energy that is left deep in the lee of land. Set by eye.
const LEAST_FOCUS: f32 = 0.008;
/// Energy spreads along crests by this share of a wavelength, which stands in for diffraction. Set by eye.
const SPREADING: f32 = 0.15;
/// Swash dies away over this distance across flat land, m. Set by eye.
const OVERLAND: f32 = 35.0;
/// Water that waves reach only over land keeps this fraction of their energy from one cell to the next. Set by eye.
const LAGOON_ENERGY: f32 = 0.1;
/// The radius of the blur on what breaking leaves, in cells. Set by eye.
const SMOOTHING_CELLS: f32 = 0.7;
/// The greatest excess: see [`broken`]. Set by eye.
const MOST_EXCESS: f32 = 4.0;

/// The train's height over its height in deep water, if nothing broke: Ks·Kr.
pub(super) fn unbroken(train: &Train, fronts: &Fronts, bed: &Seabed) -> Vec<f32> {
    let deep = Dispersion::new(train.angular_frequency as f32, f32::INFINITY);
    let (mut admitted, mut focus) = (fronts.admitted.clone(), vec![0.0; bed.grid.count()]);
    for step in &fronts.steps {
        let index = step.node as usize;
        admitted[index] = step.upwave(&admitted);
        // Kr² is the density of the rays, relative to deep water.
        let closeness = fronts.gradient(&fronts.laterals, bed, index).length();
        focus[index] = closeness.clamp(LEAST_FOCUS, MOST_FOCUS) * admitted[index].powi(2);
    }
    bed.blur(&mut focus, SPREADING * TAU / deep.wavenumber);

    let mut is_ashore = false;
    for step in &fronts.steps {
        let index = step.node as usize;
        is_ashore |= bed.depths[index] <= 0.0;
        if is_ashore {
            // Water that is reached only over land is a lagoon, which waves do not enter.
            let kept =
                if bed.depths[index] > 0.0 { LAGOON_ENERGY } else { (-2.0 * bed.grid.cell as f32 / OVERLAND).exp() };
            focus[index] = step.upwave(&focus) * kept;
        }
    }
    let gains =
        focus.iter().zip(&fronts.waves).map(|(focus, wave)| (focus * deep.group_speed / wave.group_speed).sqrt());
    let mut gains: Vec<f32> = gains.collect();
    // Waves that meet a cliff have had no time to shoal.
    for step in fronts.steps.iter().filter(|step| bed.depths[step.node as usize] <= 0.0) {
        gains[step.node as usize] = gains[step.node as usize].min(step.upwave(&gains));
    }
    gains
}

/// For each node: the fraction of the height that breaking has left; and the excess, which is the height a little way
/// offshore over the height here. Waves are breaking where the excess is above 1.
///
/// `limits` is the fraction that the depth allows. Lost height is not regained, as behind a reef. `memory` is how far
/// offshore the excess looks, m.
pub(super) fn broken(fronts: &Fronts, bed: &Seabed, limits: &[f32], memory: f32) -> (Vec<f32>, Vec<f32>) {
    let (mut left, mut lately) = (vec![1.0; limits.len()], vec![1.0; limits.len()]);
    let kept = (-bed.grid.cell as f32 / memory).exp();
    for step in &fronts.steps {
        let index = step.node as usize;
        if bed.depths[index] > 0.0 {
            left[index] = step.upwave(&left).min(limits[index]);
            lately[index] = left[index] + (step.upwave(&lately) - left[index]) * kept;
        } else {
            (left[index], lately[index]) = (step.upwave(&left), step.upwave(&lately));
        }
    }
    // The shadows of single nodes would show as streaks.
    for values in [&mut left, &mut lately] {
        bed.blur(values, SMOOTHING_CELLS * bed.grid.cell as f32);
    }
    let excess =
        lately.iter().zip(&left).map(|(lately, left)| (lately / left.max(1e-6)).clamp(1.0, MOST_EXCESS)).collect();
    (left, excess)
}
