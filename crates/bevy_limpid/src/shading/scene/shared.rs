//! The scene as it stood before the water. `scene.wgsl` and `copied.wgsl` say what the textures hold.

use bevy::prelude::*;
use bevy::render::render_resource::IntoBinding;

use super::{Classification, SceneColor};
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// The largest cell of the depth pyramid is 2 to this power pixels wide.
        PYRAMID_LEVELS: u32 = 7;
        /// The depth search has so many passes of so many layers. They cut its range to 0.14% of the depth, which is
        /// about what a half float holds.
        SEARCH_PASSES: u32 = 5;
        SEARCH_LAYERS: u32 = 6;
    }
    structs {
        /// Shaders fill it in.
        Bounds {
            /// The pixels that hold anything, out of the water and in it: their least corner taken from 65,535, and
            /// their greatest plus one. Both grow from zero.
            boxes: [UVec4; 2],
        }
    }
    slots {
        SCENE_COLOR = Slot::new(21, Kind::Texture, |_, view| Some(view.get::<SceneColor>()?.0.as_ref()?.view.into_binding()));
        PYRAMID = Slot::new(23, Kind::Array, |_, view| Some(view.get::<Classification>()?.pyramid.as_ref()?.binding()));
        BOUNDS = Slot::new(5, Kind::Uniform, |_, view| Some(view.get::<Classification>()?.bounds.as_ref()?.as_entire_binding()));
        /// An estimate of the depth search.
        FOUND_DEPTH = Slot::own(60, Kind::UnfilteredTexture).only_if(|variant| !variant.can_read_depth);
    }
}
