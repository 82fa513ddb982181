//! Waves in shallow water. An FFT cannot refract, so near a shore the sea's long waves are replaced by a few trains,
//! whose phase and height are solved once over the bed.

mod border;
mod dispersion;
mod echo;
mod envelope;
mod fronts;
mod heights;
mod patch;
mod ramps;
mod rays;
mod seabed;
mod trains;
mod words;

use std::f32::consts::TAU;

use glam::Vec3;

pub(crate) use self::dispersion::Dispersion;
use self::patch::Patch;
use self::seabed::Seabed;
pub use self::trains::{Band, Train, TrainWave};
use crate::Sea;
use crate::shared::TRAIN_WORDS;
use crate::water_map::{TileGrid, WaterMap, nodes_between};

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

/// In wavelengths. See [`Surf::margin`]. Set by eye.
const MARGIN: Scaled = Scaled { factor: 2.0, least: 100.0, most: 400.0 };

/// The sea's waves over one water map.
#[derive(Clone, Debug)]
pub struct Surf {
    /// At least one, and at most [`MOST_TRAINS`].
    pub trains: Vec<Train>,
    /// [`TRAIN_WORDS`] words for each train at each node. [`crate::shared`] gives their layout.
    pub tile_grid: TileGrid,
    /// For each [`Band`] but the echoes, the longest wavelength of its trains in deep water, m, or 0 if it has none.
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
        let mut patch = Patch::solve(&trains, &bed, None);
        patch.drop_silent(&mut trains);
        trains.iter_mut().zip(patch.scales()).for_each(|(train, scales)| train.scales = scales);

        let (mut wavelengths, mut variances) = (Vec3::ZERO, Vec3::ZERO);
        for train in trains.iter().filter(|train| train.band != Band::Echo) {
            let band = train.band as usize;
            wavelengths[band] = wavelengths[band].max(TAU / train.wavenumber() as f32);
            variances[band] += train.variance();
        }
        let is_used = |first, last| nodes_between(first, last).any(|node| !bed.depths[bed.grid.index(node)].is_nan());
        let tile_grid = TileGrid::new(bed.grid, TRAIN_WORDS * trains.len(), is_used, |node, words| {
            patch.write(bed.grid.index(node), &trains, words)
        });
        Some(Self { trains, tile_grid, wavelengths, variances })
    }

    /// The trains fade into the open sea over this distance beyond the map, m.
    pub fn margin(&self) -> f32 {
        MARGIN.of(self.wavelengths.max_element())
    }
}
