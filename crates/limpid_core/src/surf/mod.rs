//! Waves that feel the bottom. An FFT cannot refract, so near a shore the sea's long waves are handed to a few trains,
//! whose phase and height are solved for once over the bed.

mod dispersion;
mod fronts;
mod heights;
mod seabed;
mod trains;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use self::fronts::Fronts;
use self::seabed::Seabed;
pub use self::trains::{Band, MOST_TRAINS, Train, TrainWave, WAVES_PER_TRAIN};
use crate::Sea;
use crate::chart::{Chart, Sheet, nodes_between, pack};

/// The sea's waves over one chart.
#[derive(Clone, Debug)]
pub struct Surf {
    /// At least one, and at most [`MOST_TRAINS`].
    pub trains: Vec<Train>,
    /// Four words for each train at each node: the phase, rad; the delay and the lateral distance, as 16-bit shares of
    /// [`Train::scales`]; the wave vector, rad/m, as half floats; and as half floats, the height over that in deep
    /// water, and how far the waves are overdue to break.
    pub sheet: Sheet,
    /// For each [`Band`], the longest wavelength of its trains in deep water, m, or 0 if it has none.
    pub wavelengths: Vec3,
    /// For each band, the variance of its trains' height in deep water, m².
    pub variances: Vec3,
}

impl Surf {
    /// The surf of the sea that `sea` is turning into. `None` if it has no waves that are long enough.
    pub(crate) fn solve(sea: &Sea, chart: &Chart) -> Option<Self> {
        let mut trains = trains::of(sea, chart.floor.grid().origin);
        if trains.is_empty() {
            return None;
        }
        let bed = Seabed::new(chart);
        let breaking_depth = trains.iter().map(|train| train.breaking_depth().powi(2)).sum::<f32>().sqrt();
        let fronts: Vec<Fronts> =
            trains.iter().map(|train| Fronts::new(train, &bed, (0.2 * breaking_depth).clamp(0.15, 1.0))).collect();
        let gains: Vec<Vec<f32>> =
            trains.iter().zip(&fronts).map(|(train, fronts)| heights::unbroken(train, fronts, &bed)).collect();

        // All trains lose the same share (Battjes and Janssen 1978). The last of the depth is left to the swash.
        let needs: Vec<f32> = trains.iter().map(Train::breaking_depth).collect();
        let limit = |index: usize| {
            let needed =
                needs.iter().zip(&gains).map(|(need, gains)| (need * gains[index]).powi(2)).sum::<f32>().sqrt();
            (bed.depths[index].max(0.15 * breaking_depth) / needed.max(1e-6)).min(1.0)
        };
        let limits: Vec<f32> = (0..bed.grid.count()).map(limit).collect();
        let memory = (18.0 * breaking_depth).clamp(4.0, 80.0);
        let broken: Vec<_> = fronts.iter().map(|fronts| heights::broken(fronts, &bed, &limits, memory)).collect();

        let (mut wavelengths, mut variances) = (Vec3::ZERO, Vec3::ZERO);
        for (train, fronts) in trains.iter_mut().zip(&fronts) {
            let largest = |values: &[f32]| values.iter().fold(1e-3_f32, |most, value| most.max(value.abs()));
            train.scales = Vec2::new(largest(&fronts.delays), largest(&fronts.laterals));
            let band = train.band as usize;
            wavelengths[band] = wavelengths[band].max(TAU / train.wavenumber() as f32);
            variances[band] += train.variance();
        }
        let is_used = |first, last| nodes_between(first, last).any(|node| !bed.depths[bed.grid.index(node)].is_nan());
        let sheet = Sheet::new(bed.grid, 4 * trains.len(), is_used, |node, words| {
            let index = bed.grid.index(node);
            for (((train, fronts), gains), (left, excess)) in trains.iter().zip(&fronts).zip(&gains).zip(&broken) {
                if !fronts.phases[index].is_finite() {
                    words.extend([0, 0, pack(train.direction.as_vec2()), pack([0.0, 1.0])]);
                    continue;
                }
                let shares =
                    (Vec2::new(fronts.delays[index], fronts.laterals[index]) / train.scales * 32_767.0).round();
                let heading = fronts.gradient(&fronts.phases, &bed, index).normalize_or(train.direction.as_vec2());
                words.extend([
                    fronts.phases[index].to_bits(),
                    u32::from(shares.x as i16 as u16) | u32::from(shares.y as i16 as u16) << 16,
                    pack(heading * fronts.waves[index].wavenumber),
                    pack([gains[index] * left[index], excess[index]]),
                ]);
            }
        });
        Some(Self { trains, sheet, wavelengths, variances })
    }

    /// The trains give way to the open sea over this distance beyond the chart, m.
    pub fn margin(&self) -> f32 {
        (2.0 * self.wavelengths.max_element()).clamp(100.0, 400.0)
    }
}
