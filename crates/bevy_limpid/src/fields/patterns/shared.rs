//! The layers of the texture of patterns.

use bevy::render::render_resource::IntoBinding;

use super::Patterns;
use crate::gpu::{Kind, Slot, shared};
use crate::world::noise;

shared! {
    constants {
        /// The texels along each side of a pattern.
        PATTERN_TEXELS: f32 = noise::SIZE as f32;
        /// Foam. Red, green and blue are one web as threads, as lace and as solid cover. Alpha is streaks along u.
        LACE: u32 = 0;
        /// The wind's map in red and green, and the cloud in blue and alpha.
        WEATHER_PATTERNS: u32 = 1;
        /// Heaped foam. Red and green are the slope of its billows, blue is their height's rank, and alpha is a grain.
        FROTH: u32 = 2;
        /// The first of the stylised look's maps. Where any view has no compute, these are the generated ones.
        PAINTED_PATTERNS: u32 = 3;
    }
    slots {
        PATTERNS = Slot::new(11, Kind::Array, |world, _| {
            Some(world.resource::<Patterns>().texture.as_ref()?.view.into_binding())
        });
    }
}
