//! The lamps as shaders see them.

use bevy::prelude::*;

use crate::Tier;
use crate::gpu::shared;

shared! {
    constants {
        /// On the mobile path, the water is lit by this many lamps: those that are brightest at the eye.
        MOST_LAMPS: usize = Tier::Mobile.most_lamps();
    }
    structs {
        /// A point or spot light, with no shadows.
        PlainLamp {
            /// From the eye, m.
            position: Vec3,
            range: f32,
            /// Candelas.
            intensity: Vec3,
            radius: f32,
            /// A spot light's fade is the dot product of this with the direction to it, plus `offset`.
            axis: Vec3,
            offset: f32,
        }
        Lamps as frame.lamps {
            /// The mobile path's lamps. The desktop path reads Bevy's clusters instead.
            plain: [PlainLamp; MOST_LAMPS],
            /// The number in `plain`, or on the desktop path the number of all the lamps.
            count: u32,
        }
    }
}
