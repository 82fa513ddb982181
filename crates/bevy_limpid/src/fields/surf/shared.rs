//! The surf as one view's shaders see it. `limpid_core`'s `Surf` says more of each field.

use bevy::prelude::*;
use limpid_core::shared::{MOST_TRAINS, WAVES_PER_TRAIN};

use crate::fields::water_maps::shared::GridPlace;
use crate::gpu::shared;

shared! {
    structs {
        Train {
            /// Amplitude, m; phase per second of delay and per metre to the side; and phase now.
            waves: [Vec4; WAVES_PER_TRAIN],
            direction: Vec2,
            scales: Vec2,
            angular_frequency: f32,
            variance: f32,
            band: u32,
            wave_count: u32,
        }
        /// What the trains of one sea state share.
        Trains {
            wavelengths: Vec3,
            weight: f32,
            variances: Vec3,
            margin: f32,
            train_count: u32,
            plunge: f32,
        }
        /// While the sea changes there are two surfs, which add up by weight.
        /// Their grids and trains lie beside them, since WebGL2 allows no deeper nesting of structs.
        Surfs as frame.surf {
            surfs: [Trains; 2],
            grids: [GridPlace; 2],
            /// [`MOST_TRAINS`] for each surf.
            trains: [Train; 2 * MOST_TRAINS],
            count: u32,
        }
    }
}
