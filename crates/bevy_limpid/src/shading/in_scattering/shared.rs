//! The froxels as shaders see them.

use super::Froxels;
use crate::gpu::{Kind, Slot, shared};

shared! {
    structs {
        InScattering as frame.in_scattering {
            /// Whether sunlight under water shows shafts and shadows.
            has_shafts: u32,
        }
    }
    slots {
        FROXELS = Slot::new(24, Kind::Volume, |_, view| view.get::<Froxels>()?.texture.binding()).only_with_compute();
    }
}
