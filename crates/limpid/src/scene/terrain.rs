//! The ground of a scene.

use std::sync::Arc;

use limpid_core::internal::can_allocate;
use limpid_core::{Heightmap, InputError};

use super::read::Recipe;

/// The ground, centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Its shape.
    pub heightmap: Arc<Heightmap>,
    /// What lies along the water. `None` is sand in a scene with an ocean, and shingle in any other.
    pub shore: Option<Shore>,
    /// The height above the nearest water at which snow starts to lie, m.
    pub snow_line: f32,
    pub(crate) recipe: Recipe,
}

/// What lies along the water and under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shore {
    /// A coast: a wide beach, with dunes behind it.
    Sand,
    /// Inland: a narrow strip of pebbles, with mud below it.
    Shingle,
}

impl Terrain {
    /// Refuses a heightmap that has left too little memory to draw with, where a graphics driver would crash.
    pub(crate) fn require_room_to_draw(&self) -> Result<(), InputError> {
        /// A smaller heightmap is not what has used the memory up.
        const LARGE_BYTES: usize = 64 << 20;
        /// What the engine and a software driver take for a small picture, with some to spare.
        const DRAWING_BYTES: u64 = 1 << 30;
        let bytes = size_of_val(self.heightmap.heights());
        match &self.recipe {
            Recipe::Read(path, ..) if bytes > LARGE_BYTES && !can_allocate(DRAWING_BYTES) => {
                let cause = format!(
                    "takes {} MiB, which leaves less than the {} MiB of free memory that drawing needs",
                    bytes >> 20,
                    DRAWING_BYTES >> 20
                );
                Err(InputError::new(
                    path,
                    cause,
                    "crop it or resample it to larger cells, or raise the limit on memory",
                ))
            }
            _ => Ok(()),
        }
    }
}
