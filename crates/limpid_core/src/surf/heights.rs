//! How high a train stands over the bed, and what breaking leaves of it.

use std::f32::consts::TAU;

use rustfft::num_complex::Complex32;

use super::dispersion::Dispersion;
use super::fronts::Fronts;
use super::rays::Ray;
use super::seabed::Seabed;
use crate::shared::MOST_EXCESS;

/// Swash dies away over this distance across flat land, m. Set by eye.
const OVERLAND: f32 = 35.0;
/// Water that waves reach only over land keeps this fraction of their height from one cell to the next. Set by eye.
const LAGOON_HEIGHT: f32 = 0.3;
/// The radius of the blur on what breaking leaves, in cells. Set by eye.
pub(super) const SMOOTHING_CELLS: f32 = 0.7;
/// A breaker feels the bed's mean slope over about this distance behind it, in depths. Set by eye.
const SLOPE_MEMORY: f32 = 2.0;
/// The envelope's phase is measured from its mean over this radius, in wavelengths. Set by eye.
const BENDING_RADIUS: f32 = 0.5;

/// For each node, the height a little way offshore over the height here, counting only what breaking has taken. Waves
/// are breaking where it is above 1. `memory` is how far offshore it looks, m.
pub(super) fn excesses(
    fronts: &Fronts,
    rays: &[Ray],
    bed: &Seabed,
    heights: &[f32],
    caps: &[f32],
    memory: f32,
) -> Vec<f32> {
    let (mut lost, kept) = (vec![0.0; heights.len()], (-bed.grid.cell as f32 / memory).exp());
    for entry in &fronts.entries {
        lost[entry.node] = entry.height * entry.excess - heights[entry.node];
    }
    for step in fronts.afloat().iter().filter(|step| !step.is_first()) {
        let (index, growth) = (step.node as usize, rays[step.node as usize].growth.min(1.0));
        let now = (step.upwave(&lost) * growth + (step.upwave(heights) * growth - caps[index]).max(0.0)) * kept;
        lost[index] = if now > 1e-6 { now } else { 0.0 };
    }
    let mut excesses: Vec<f32> =
        lost.iter().zip(heights).map(|(lost, left)| (1.0 + lost / left.max(1e-6)).clamp(1.0, MOST_EXCESS)).collect();
    // The shadows of single nodes would show as streaks.
    bed.blur(&mut excesses, SMOOTHING_CELLS * bed.grid.cell as f32);
    fronts.ashore().iter().for_each(|step| excesses[step.node as usize] = step.upwave(&excesses));
    excesses
}

/// For each node, the rise over run of the bed that the waves have just crossed. It is never negative.
pub(super) fn slopes(fronts: &Fronts, rays: &[Ray], bed: &Seabed) -> Vec<f32> {
    let (mut slopes, cell) = (vec![0.0; rays.len()], bed.grid.cell as f32);
    for step in fronts.afloat().iter().filter(|step| !step.is_first()) {
        let (index, depth) = (step.node as usize, bed.depths[step.node as usize]);
        // A slanting front is a shorter way on from the two nodes that it comes from.
        let run = cell / rays[index].heading.abs().element_sum().max(1.0);
        let (own, before) = (((step.upwave(&bed.depths) - depth) / run).clamp(-1.0, 1.0), step.upwave(&slopes));
        slopes[index] = before + (own - before) * run / (run + SLOPE_MEMORY * depth) + 1e-9;
    }
    bed.blur(&mut slopes, SMOOTHING_CELLS * cell);
    fronts.ashore().iter().for_each(|step| slopes[step.node as usize] = step.upwave(&slopes));
    slopes.into_iter().map(|slope| slope.max(0.0)).collect()
}

/// Adds the envelope's phase to the fronts', which rounds the corner where two of them meet.
///
/// Phases are stored unwrapped, but the envelope's winds round each point where it is zero. So this adds only the sine
/// of its angle from the mean nearby, which is continuous wherever the waves have any height.
pub(super) fn bend(fronts: &mut Fronts, bed: &Seabed, envelope: &[Complex32], deep: Dispersion) {
    let [real, imaginary] = [|it: &Complex32| it.re, |it: &Complex32| it.im].map(|part| {
        let mut values: Vec<f32> = envelope.iter().map(|it| part(it) + 1e-6).collect();
        bed.blur(&mut values, BENDING_RADIUS * TAU / deep.wavenumber);
        values
    });
    let mut turns: Vec<f32> = (envelope.iter().zip(real.into_iter().zip(imaginary)))
        .map(|(own, (re, im))| {
            let mean = Complex32::new(re, im);
            2.0 * (own * mean.conj()).im / (own.norm_sqr() + mean.norm_sqr() + 1e-3)
        })
        .collect();
    fronts.ashore().iter().for_each(|step| turns[step.node as usize] = step.upwave(&turns));
    fronts.phases.iter_mut().zip(turns).for_each(|(phase, turn)| *phase += turn);
}

/// Multiplies the heights on the water by the shoaling coefficient Ks, and carries them on over the shore.
pub(super) fn shoal(fronts: &Fronts, bed: &Seabed, waves: &[Dispersion], deep: Dispersion, heights: &mut [f32]) {
    for ((height, wave), phase) in heights.iter_mut().zip(waves).zip(&fronts.phases) {
        *height = if phase.is_finite() { *height * wave.shoaling(deep) } else { 0.0 };
    }
    let overland = (-bed.grid.cell as f32 / OVERLAND).exp();
    for step in fronts.ashore() {
        let index = step.node as usize;
        // Water that is reached only over land is a lagoon, which waves do not enter.
        let kept = if bed.depths[index] > 0.0 { LAGOON_HEIGHT } else { overland };
        // A wall one node thick has the phase of one side, and must not show that side's waves on the other.
        let most = waves[index].longest_stride(bed.grid.cell);
        let is_apart = |next: &usize| bed.depths[*next] > 0.0 && fronts.phases[*next] - fronts.phases[index] > most;
        let apart = bed.grid.around(index).into_iter().flatten().filter(is_apart);
        heights[index] = apart.fold(step.upwave(heights) * kept, |least, next| least.min(heights[next]));
    }
}
