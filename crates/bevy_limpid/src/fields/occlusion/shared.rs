//! The overhead occlusion map as shaders see it.

use bevy::prelude::*;

use super::map::OcclusionMap;
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// The side of the map, in metres and in texels.
        OCCLUSION_SPAN: f32 = 128.0;
        OCCLUSION_TEXELS: u32 = 512;
        /// Anything higher than this, m, hides too little sky to matter.
        HIGHEST_OCCLUDER: f32 = 64.0;
    }
    structs {
        Occlusion as frame.occlusion {
            /// The middle of the map, m.
            centre: Vec2,
            is_on: u32,
        }
    }
    slots {
        OCCLUSION_MAP = Slot::new(17, Kind::Array, |_, view| view.get::<OcclusionMap>()?.binding()).only_with_compute();
    }
}
