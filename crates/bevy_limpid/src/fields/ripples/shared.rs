//! The ripples as shaders see them, and the records of the two ways to make them.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderSize;
use bytemuck::{Pod, Zeroable};

use crate::fields::nearby::shared::NEARBY_TEXELS;
use crate::gpu::shared;

shared! {
    constants {
        /// The nested windows round each camera.
        RIPPLE_LEVELS: usize = 4;
        /// Each level's cells are this many times as wide as the last's.
        LEVEL_RATIO: u32 = 4;
        /// The cells along each side of a window.
        RIPPLE_CELLS: usize = NEARBY_TEXELS as usize;
        /// Each workgroup transforms this many lines.
        LINES_PER_GROUP: u32 = 4;
        /// The fours of words in a [`RingRow`].
        RING_FOURS: usize = RingRow::SHADER_SIZE.get() as usize / 16;
    }
    structs {
        /// Where one level lies. Its maps wrap round, so that nothing is copied as it follows the camera.
        RippleLevel {
            /// Its minimum corner, m from the anchor, and the texel that holds the cell there.
            corner: Vec2,
            first_texel: UVec2,
            /// The side of a cell, m. It is zero where the level is idle.
            cell: f32,
        }
        RippleLevels as frame.ripples {
            levels: [RippleLevel; RIPPLE_LEVELS],
            /// No ripple or wake is higher than this, m. It is zero where there are none.
            reach: f32,
        }
        /// Displaced water: an ellipse, m from the level's corner.
        #[repr(C)]
        #[derive(Pod, Zeroable)]
        Print {
            centre: Vec2,
            axis: Vec2,
            radii: Vec2,
            thickness: f32,
            foam: f32,
        }
        /// One object's push on the water.
        #[repr(C)]
        #[derive(Pod, Zeroable)]
        Push {
            before: Print,
            after: Print,
        }
        /// One level's part in a tick of the simulation.
        Row {
            level: u32,
            first_push: u32,
            push_count: u32,
            seconds: f32,
            /// How far the level has moved since its last tick, in cells.
            shift: IVec2,
            /// The cell whose current carries the whole level.
            lead: UVec2,
            /// How long the level's waves last, s.
            memory: f32,
            seed: u32,
        }
        Tick {
            rows: [Row; RIPPLE_LEVELS],
            count: u32,
            /// Whether its result is kept. The last of a frame is only shown.
            is_kept: u32,
        }
        /// The rings from one push. `rings.wgsl` reads it in fours of words, and says what they mean.
        #[repr(C)]
        #[derive(Pod, Zeroable)]
        RingRow {
            centres: Vec4,
            ellipse: Vec4,
            amounts: Vec4,
            bounds: Vec4,
        }
    }
}
