//! A dry volume as shaders see it.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderSize;

use crate::gpu::shared;

shared! {
    constants {
        /// The fours of words in a [`DryRow`].
        DRY_PLACE_FOURS: usize = DryRow::SHADER_SIZE.get() as usize / 16;
    }
    structs {
        DryRow {
            /// The rows of the transform to the unit cube that bounds it.
            cube_from_eye: [Vec4; 3],
            /// Its bounding radius, m.
            radius: f32,
            /// The word at which its columns start. It is 0 for a cuboid, which has none.
            first_column: u32,
        }
        Dry as frame.dry {
            count: u32,
        }
    }
}
