//! The wind, the cloud and the mist as shaders see them.

use bevy::prelude::*;

use crate::gpu::shared;

shared! {
    constants {
        /// A view shows this many local gusts, the nearest.
        MOST_GUSTS: usize = 16;
        /// The cloud's pattern repeats over this many metres. Set by eye.
        CLOUD_TILE: f64 = 32_000.0;
        /// The mist's wisps repeat over this many metres. Set by eye.
        MIST_TILE: f64 = 256.0;
    }
    structs {
        Wind as frame.wind {
            /// Each one's middle and radius, m, and its strength.
            gusts: [Vec4; MOST_GUSTS],
            /// For two readings of the wind's map: the anchor's place in it, the tiles in a metre, and the contrast.
            readings: [Vec4; 2],
            /// The wind's velocity, m/s.
            velocity: Vec2,
            gust_count: u32,
        }
        Cloud as frame.cloud {
            /// The cloud's mean radiance, cd/m².
            radiance: Vec3,
            /// Zero where no cloud is drawn.
            cover: f32,
            /// The part of the ambient light that stands for the cloud, cd/m².
            ambient: Vec3,
            /// The share of the sun's beam that gets through.
            sunlight: f32,
            toward_sun: Vec3,
            /// The anchor's place in the cloud's pattern.
            anchor: Vec2,
        }
        Mist as frame.mist {
            /// Extinction at the still level, 1/m.
            density: f32,
            /// The height over which that falls by e, m.
            height: f32,
            /// How far it has drifted, in tiles of its pattern.
            drift: Vec2,
        }
    }
}
