//! The wind's foam as shaders see it.

use bevy::prelude::*;

use crate::gpu::shared;

shared! {
    structs {
        Whitecaps as frame.whitecaps {
            /// There are two copies of the streaks' pattern, turned to either side of the wind. These are each one's
            /// first axis, in tiles per metre, and the anchor's place in it.
            streak_axes: Vec4,
            streak_anchors: Vec4,
            /// The second copy's share.
            streak_blend: f32,
            /// How far foam is drawn out along the wind, from 0 to 1.
            streakiness: f32,
            /// A crest breaks where its compression is over this many standard deviations.
            breaking_threshold: f32,
            /// The share of the sea that is white.
            cover: f32,
        }
    }
}
