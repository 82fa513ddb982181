//! Splashes as shaders see them.

use bevy::prelude::*;

use super::bursts::BurstRows;
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        SPRITES_PER_BURST: u32 = 256;
        /// On the mobile path, the list of bursts is a uniform of this length.
        MOBILE_BURSTS: usize = 96;
        /// Whitecaps start to stand up, and do so fully, in these winds, m/s. The WMO's scale has spray from force 6.
        TUMBLING_WINDS: Vec2 = Vec2::new(10.0, 13.0);
        /// The first so many of the open sea's sprites are billows on whitecaps. The rest are spindrift.
        TUMBLING_SPRITES: u32 = 3 * 6144;
        /// Spindrift starts and is full in these winds, m/s. The WMO's scale has it from force 8, which is 17 m/s.
        SPINDRIFT_WINDS: Vec2 = Vec2::new(15.0, 25.0);
        /// No drop or bubble lasts longer, s.
        LONGEST_LIFE: f64 = crate::world::Burst::LONGEST_LIFE;
    }
    structs {
        /// Drops, or bubbles, that set out together. Where each one is follows from this and its age alone.
        Burst {
            /// On the surface, from the eye, m.
            origin: Vec3,
            /// The time since the first set out, s.
            age: f32,
            /// The velocity of the fastest, m/s, to which `outward` adds.
            velocity: Vec3,
            outward: f32,
            /// They start from an ellipse, m, which moves at `carried` m/s for so many `seconds`.
            axis: Vec2,
            radii: Vec2,
            carried: Vec2,
            seconds: f32,
            /// The radius of the largest clots of water, m.
            drop_radius: f32,
            /// The share of the sprites that are drawn.
            amount: f32,
            /// How deep the bubbles start, m. It is zero for drops.
            depth: f32,
            seed: u32,
            /// Whether its triangles make one sheet, and whether they show its reflection in the water.
            is_sheet: u32,
            is_mirrored: u32,
        }
    }
    slots {
        BURSTS = Slot::new(60, Kind::Rows, |_, view| view.get::<BurstRows>()?.0.binding());
    }
}
