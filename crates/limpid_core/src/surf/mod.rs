//! Waves in shallow water. An FFT cannot refract, so near a shore the sea's long waves are replaced by a few trains,
//! whose phase and height are solved once over the bed.

mod dispersion;
mod fronts;
mod heights;
mod seabed;
mod trains;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

pub(crate) use self::dispersion::Dispersion;
use self::fronts::Fronts;
use self::seabed::Seabed;
pub use self::trains::{Band, Train, TrainWave};
use crate::Sea;
use crate::shared::{TRAIN_GROUP_WORD, TRAIN_HEIGHT_WORD, TRAIN_PHASE_WORD, TRAIN_WAVE_VECTOR_WORD, TRAIN_WORDS};
use crate::water_map::{TileGrid, WaterMap, nodes_between, pack};

/// A length that is a multiple of another, within bounds, m.
struct Scaled {
    factor: f32,
    least: f32,
    most: f32,
}

impl Scaled {
    fn of(&self, length: f32) -> f32 {
        (self.factor * length).clamp(self.least, self.most)
    }
}

/// In breaking depths. Waves travel no slower than they would at this depth. Set by eye.
const BORE_DEPTH: Scaled = Scaled { factor: 0.2, least: 0.15, most: 1.0 };
/// In breaking depths. A wave goes on breaking for about this far after the bed has stopped rising. Set by eye.
const BREAKING_LENGTH: Scaled = Scaled { factor: 18.0, least: 4.0, most: 80.0 };
/// In wavelengths. See [`Surf::margin`]. Set by eye.
const MARGIN: Scaled = Scaled { factor: 2.0, least: 100.0, most: 400.0 };
/// In water shallower than this fraction of the breaking depth, waves lose no more height. What is left becomes swash.
/// Set by eye.
const SWASH_SHARE: f32 = 0.15;

/// The sea's waves over one water map.
#[derive(Clone, Debug)]
pub struct Surf {
    /// At least one, and at most [`MOST_TRAINS`].
    pub trains: Vec<Train>,
    /// [`TRAIN_WORDS`] words for each train at each node. [`crate::shared`] gives their layout.
    pub tile_grid: TileGrid,
    /// For each [`Band`], the longest wavelength of its trains in deep water, m, or 0 if it has none.
    pub wavelengths: Vec3,
    /// For each band, the variance of its trains' height in deep water, m².
    pub variances: Vec3,
}

impl Surf {
    /// The surf of the sea that `sea` is turning into. `None` if it has no waves that are long enough.
    pub(crate) fn solve(sea: &Sea, water_map: &WaterMap) -> Option<Self> {
        let mut trains = trains::of(sea, water_map.floor.grid().origin);
        if trains.is_empty() {
            return None;
        }
        let bed = Seabed::new(water_map);
        let breaking_depth = trains.iter().map(|train| train.breaking_depth().powi(2)).sum::<f32>().sqrt();
        let bore_depth = BORE_DEPTH.of(breaking_depth);
        let fronts: Vec<Fronts> = trains.iter().map(|train| Fronts::new(train, &bed, bore_depth)).collect();
        let gains: Vec<Vec<f32>> =
            trains.iter().zip(&fronts).map(|(train, fronts)| heights::unbroken(train, fronts, &bed)).collect();

        // In breaking, all trains lose the same fraction of their height (Battjes and Janssen 1978).
        let needs: Vec<f32> = trains.iter().map(Train::breaking_depth).collect();
        let limit = |index: usize| {
            let needed =
                needs.iter().zip(&gains).map(|(need, gains)| (need * gains[index]).powi(2)).sum::<f32>().sqrt();
            (bed.depths[index].max(SWASH_SHARE * breaking_depth) / needed.max(1e-6)).min(1.0)
        };
        let limits: Vec<f32> = (0..bed.grid.count()).map(limit).collect();
        let memory = BREAKING_LENGTH.of(breaking_depth);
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
        let tile_grid = TileGrid::new(bed.grid, TRAIN_WORDS * trains.len(), is_used, |node, words| {
            let index = bed.grid.index(node);
            for (((train, fronts), gains), (left, excess)) in trains.iter().zip(&fronts).zip(&gains).zip(&broken) {
                if !fronts.phases[index].is_finite() {
                    words.extend(train_words(0.0, Vec2::ZERO, train.direction.as_vec2(), [0.0, 1.0]));
                    continue;
                }
                let group = Vec2::new(fronts.delays[index], fronts.laterals[index]) / train.scales;
                let heading = fronts.gradient(&fronts.phases, &bed, index).normalize_or(train.direction.as_vec2());
                let (wave_vector, height) = (heading * fronts.waves[index].wavenumber, gains[index] * left[index]);
                words.extend(train_words(fronts.phases[index], group, wave_vector, [height, excess[index]]));
            }
        });
        Some(Self { trains, tile_grid, wavelengths, variances })
    }

    /// The trains fade into the open sea over this distance beyond the map, m.
    pub fn margin(&self) -> f32 {
        MARGIN.of(self.wavelengths.max_element())
    }
}

/// Packs one train at one node. `group` is from −1 to 1.
fn train_words(phase: f32, group: Vec2, wave_vector: Vec2, height_and_excess: [f32; 2]) -> [u32; TRAIN_WORDS] {
    let [delay, lateral] = (group * f32::from(i16::MAX)).round().to_array().map(|it| u32::from(it as i16 as u16));
    let mut words = [0; TRAIN_WORDS];
    words[TRAIN_PHASE_WORD] = phase.to_bits();
    words[TRAIN_GROUP_WORD] = delay | lateral << 16;
    words[TRAIN_WAVE_VECTOR_WORD] = pack(wave_vector);
    words[TRAIN_HEIGHT_WORD] = pack(height_and_excess);
    words
}
