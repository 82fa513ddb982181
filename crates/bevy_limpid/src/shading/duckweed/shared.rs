//! The duckweed as shaders see it.

use bevy::prelude::*;

use crate::gpu::shared;

shared! {
    structs {
        Duckweed as frame.duckweed {
            /// The anchor's position in the drifting pattern, m.
            anchor: Vec2,
            /// The share of the water that it covers.
            cover: f32,
        }
    }
}
