//! The transparent objects beyond the surface, as shaders see them.

use super::BeyondLayers;
use crate::gpu::{Kind, Slot, shared};

shared! {
    structs {
        Beyond as frame.beyond {
            /// How far beyond the surface they are taken to be, m.
            distance: f32,
            is_on: u32,
            /// Whether any is glass, or multiplies what is behind it.
            has_tints: u32,
        }
    }
    slots {
        /// Their light and cover, premultiplied.
        BEYOND_LIGHT = Slot::new(27, Kind::Texture, |_, view| view.get::<BeyondLayers>()?.light.binding());
        /// What their tints let through.
        BEYOND_TINTS = Slot::new(28, Kind::Texture, |_, view| view.get::<BeyondLayers>()?.tints.binding());
    }
}
