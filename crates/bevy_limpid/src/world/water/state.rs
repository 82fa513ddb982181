//! All the water as it now stands, for queries and for drawing.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use limpid_core::{Moment, Optics, Waters};

/// A body's entity and optics.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub entity: Entity,
    pub optics: Optics,
}

#[derive(Resource, Default)]
pub(crate) struct WaterState {
    /// `None` in a world with no water.
    pub waters: Option<Arc<Waters>>,
    /// In the order of its bodies.
    pub looks: Arc<[Option<Look>]>,
    pub is_baking: bool,
    /// Whether there has been a frame with water and no bake under way.
    pub has_baked: bool,
    /// The moments asked for most recently, newest last.
    moments: Mutex<Vec<Arc<Moment>>>,
}

impl WaterState {
    /// Enough for now, the last frame and two forecasts.
    const MOMENTS_KEPT: usize = 4;

    pub(super) fn set(&mut self, waters: Option<Waters>, looks: Vec<Option<Look>>) {
        (self.waters, self.looks, self.moments) = (waters.map(Arc::new), looks.into(), Mutex::default());
    }

    pub fn at(&self, seconds: f64) -> Option<Arc<Moment>> {
        let waters = self.waters.as_ref().filter(|_| seconds.is_finite())?;
        let mut moments = self.moments.lock().unwrap_or_else(PoisonError::into_inner);
        let moment = match moments.iter().rposition(|moment| moment.seconds() == seconds) {
            Some(index) => moments.remove(index),
            None => Arc::new(waters.at(seconds)),
        };
        if moments.len() == Self::MOMENTS_KEPT {
            moments.remove(0);
        }
        moments.push(moment.clone());
        Some(moment)
    }
}
