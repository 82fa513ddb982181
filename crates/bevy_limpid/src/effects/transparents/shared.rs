//! A slice of transparent objects as shaders see it.

use super::layers::Content;
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// The values of [`SliceSource::content`]. Any other is glass with nothing behind it.
        BLENDED: u32 = Content::Blended as u32;
        TINT: u32 = Content::Tint as u32;
        REFRACTION: u32 = Content::Refraction as u32;
        /// A background so bright that a tinting object's own light is negligible against it.
        GLARE: f32 = 1024.0;
    }
    structs {
        SliceSource {
            content: u32,
            /// The row of the body that it lies in.
            body: u32,
            /// Whether some of it may be on the camera's own side of the surface.
            straddles: u32,
            /// Whether its materials have lit it for the water.
            is_lit: u32,
        }
    }
    slots {
        SLICE_COLOR = Slot::own(60, Kind::UnfilteredTexture);
        SLICE_DEPTH = Slot::own(61, Kind::UnfilteredTexture);
        SURFACE_DEPTH = Slot::own(62, Kind::UnfilteredTexture);
    }
}
