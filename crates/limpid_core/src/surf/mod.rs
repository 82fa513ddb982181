//! Waves in shallow water. An FFT cannot refract, so near a shore the sea's long waves are replaced by a few trains,
//! whose phase and height are solved once over the bed.

mod border;
mod dispersion;
mod echo;
mod envelope;
mod fronts;
mod heights;
mod nesting;
mod patch;
mod ramps;
mod rays;
mod seabed;
#[cfg(test)]
mod tests;
mod trains;
mod words;

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;

pub(crate) use self::dispersion::Dispersion;
use self::nesting::Nesting;
use self::patch::Patch;
use self::seabed::Seabed;
pub use self::trains::{Band, Train, TrainWave};
use crate::Sea;
use crate::shared::TRAIN_WORDS;
use crate::water_map::{Coast, Nest, TileGrid};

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
    /// See [`Waves::plunge`](crate::Waves::plunge).
    pub plunge: f32,
    /// Whether it is [`Refinement::Rough`], and the whole would be finer.
    pub is_rough: bool,
    /// Whether the shore is so long that its cells are larger than they would be on a smaller map.
    pub is_thinned: bool,
    nest: Arc<Nest>,
}

/// How much of a large map's surf is solved.
#[derive(Clone, Copy, Debug)]
pub enum Refinement<'a> {
    /// Only its coarsest grid, which takes no longer than a small map does.
    Rough,
    /// All of it. Whatever has not changed is kept from a former surf.
    Whole(Option<&'a Surf>),
}

impl Surf {
    /// The surf of the sea that `sea` is turning into. `None` if it has no waves that are long enough.
    pub(crate) fn solve(sea: &Sea, coast: &Coast, refinement: Refinement) -> Option<Self> {
        let mut trains = trains::of(sea, coast.water_map.floor.grid().origin);
        if trains.is_empty() {
            return None;
        }
        let levels = nesting::levels(coast, TRAIN_WORDS * trains.len());
        let (is_nested, is_thinned) = (levels.is_nested(), levels.is_thinned);
        let mut root = Patch::solve(&trains, &Seabed::new(coast, levels.root()), &[]);
        if !is_nested {
            root.drop_silent(&mut trains);
        }
        for (train, scales) in trains.iter_mut().zip(root.scales()) {
            train.scales = if is_nested { nesting::with_room(scales) } else { scales };
        }
        let (levels, former) = match refinement {
            Refinement::Rough => (levels.rough(), None),
            Refinement::Whole(former) => (levels, former.filter(|former| former.trains == trains)),
        };
        let is_rough = is_nested && !levels.is_nested();
        let (solver, former) = (Nesting { trains: &trains, coast }, former.map(|former| &*former.nest));
        let nest = Arc::new(Nest::new(levels, &root.words(&trains), &solver, &coast.relief, former));

        let (mut wavelengths, mut variances) = (Vec3::ZERO, Vec3::ZERO);
        for train in trains.iter().filter(|train| train.band != Band::Echo) {
            let band = train.band as usize;
            wavelengths[band] = wavelengths[band].max(TAU / train.wavenumber() as f32);
            variances[band] += train.variance();
        }
        Some(Self {
            trains,
            tile_grid: nest.tile_grid.clone(),
            wavelengths,
            variances,
            plunge: sea.plunge(),
            is_rough,
            is_thinned,
            nest,
        })
    }

    /// The trains fade into the open sea over this distance beyond the map, m.
    pub fn margin(&self) -> f32 {
        MARGIN.of(self.wavelengths.max_element())
    }
}
