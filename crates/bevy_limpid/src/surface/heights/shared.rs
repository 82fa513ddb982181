//! The height clipmap as shaders see it.

use bevy::prelude::*;

use crate::fields::nearby::shared::NEARBY_TEXELS;
use crate::gpu::shared;

shared! {
    constants {
        /// The texels along each side of a level. The four levels lie two by two in one layer.
        CLIPMAP_TEXELS: u32 = NEARBY_TEXELS / 2;
        CLIPMAP_LEVELS: u32 = 4;
    }
    structs {
        Clipmap as frame.clipmap {
            centre: Vec2,
            /// Whether waves shade each other.
            has_shadows: u32,
        }
    }
}
