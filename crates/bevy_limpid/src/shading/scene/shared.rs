//! The scene as shaders see it. `classified.wgsl` and `copied.wgsl` say what the textures hold.

use bevy::prelude::*;
use bevy::render::render_resource::IntoBinding;

use super::{Classification, SceneColor};
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// The largest cell of the depth pyramid is 2 to this power pixels wide.
        PYRAMID_LEVELS: u32 = 7;
        /// The depth search's passes, and the layers in each. They narrow its range to 0.14% of the depth, which is
        /// about a half float's precision.
        SEARCH_PASSES: u32 = 5;
        SEARCH_LAYERS: u32 = 6;
    }
    structs {
        /// Shaders fill it in.
        Bounds {
            /// The bounding boxes of the dry pixels and of the wet ones: 65,535 minus the least corner, and then the
            /// greatest plus one. Both grow from zero.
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
