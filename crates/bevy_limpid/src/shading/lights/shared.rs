//! The lamps as shaders see them.

use bevy::prelude::*;

use crate::Tier;
use crate::gpu::shared;

shared! {
    constants {
        /// Without compute, the water is lit by this many lamps: those that are brightest at the eye.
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
            /// A spot fades by the direction to it along this, plus the offset.
            axis: Vec3,
            offset: f32,
        }
        Lamps as frame.lamps {
            /// With compute, shaders read Bevy's clusters instead.
            plain: [PlainLamp; MOST_LAMPS],
            /// Of `plain`, or with compute of all the lamps.
            count: u32,
        }
    }
}
