//! What the falling rain's Rust and WGSL share.

use crate::gpu::shared;

shared! {
    constants {
        /// The streaks in the air. As many splashes follow them.
        STREAKS: u32 = 16_384;
    }
}
