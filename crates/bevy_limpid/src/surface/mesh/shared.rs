//! The mesh as shaders see it.

use bevy::prelude::*;

use crate::gpu::shared;

shared! {
    constants {
        /// The cells along each side of a patch.
        PATCH_CELLS: u32 = 8;
    }
    structs {
        MeshBlock as frame.mesh {
            /// See `pattern_origins.rs`: two places, and the weight of each.
            pattern_origins: [Vec4; 2],
            /// What the mesh measures its distances from.
            centre: Vec2,
        }
    }
}
