//! What the falling rain's Rust and WGSL share.

use crate::gpu::shared;

shared! {
    constants {
        /// The number of streaks in the air. There are as many splashes.
        STREAKS: u32 = 16_384;
    }
}
