//! Where a baked grid lies, and where its words are.

use bevy::prelude::*;

use super::WaterMaps;
use crate::gpu::{Kind, Slot, shared};
use crate::view::WaterView;

shared! {
    structs {
        GridPlace {
            /// The view's anchor, from the first node, m.
            anchor: Vec2,
            cells: UVec2,
            /// The side of its finest cells, m. It is zero where there is no grid.
            cell: f32,
            /// Its first word in `water_maps`.
            start: u32,
            /// The base-2 logarithm of the cells along a tile's side.
            tile_shift: u32,
        }
    }
    slots {
        MAP_WORDS = Slot::new(33, Kind::Words, |world, view| {
            Some(world.resource::<WaterMaps>().of(view.get::<WaterView>()?)?.words.binding())
        });
    }
}
