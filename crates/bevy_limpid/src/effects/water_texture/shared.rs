//! The layout of the water texture. `layout.wgsl` says what each texel holds.

use crate::gpu::shared;

shared! {
    constants {
        /// The nested squares lie in so many columns and rows. Each is twice as wide as the one before.
        LEVEL_COLUMNS: u32 = 4;
        LEVEL_ROWS: u32 = 2;
        /// The side of the first, m.
        FINEST_SPAN: f32 = 16.0;
        /// The squares of caustics are this many times as fine.
        CAUSTIC_FINENESS: f32 = 4.0;
    }
    structs {
        WaterTextureBlock as frame.water_texture {
            /// The middle of the squares, m.
            centre: bevy::math::Vec2,
            /// Along each side of a square.
            texels: u32,
            has_caustics: u32,
        }
    }
}
