//! What an edit costs.

use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2, dvec2};

use super::*;
use crate::{Ground, Heightmap, SeaState, Tile};

/// 12 km of winding beach, with a sandbank `bank` metres high near the origin.
fn beach(tiles: &[Tile], bank: f32) -> Ground {
    let map = Heightmap::from_fn(UVec2::splat(33), Vec2::splat(4.0), |at| bank - 6.0 - at.length() / 10.0).unwrap();
    tiles.iter().cloned().chain([Tile { map: Arc::new(map), center: DVec2::X * -100.0, lift: 0.0 }]).collect()
}

#[test]
fn an_edit_solves_only_the_patches_near_it_and_leaves_no_trace() {
    let height = |at: Vec2| ((at.x + 60.0 * (at.y / 200.0).sin()) / 20.0).clamp(-30.0, 10.0);
    let map = Heightmap::from_fn(UVec2::new(385, 3073), Vec2::splat(4.0), height).unwrap();
    let tiles = [Tile { map: Arc::new(map), center: dvec2(0.0, 0.0), lift: 0.0 }];
    let sea = Sea::new(1, SeaState::default()).unwrap();
    let solve = |bank, former| {
        Surf::solve(&sea, &Coast::new(0.0, &beach(&tiles, bank), None).unwrap(), Refinement::Whole(former)).unwrap()
    };
    let former = solve(0.0, None);
    let edited = solve(5.0, Some(&former));
    let [solved, all] = edited.nest.solved_since(&former.nest);
    assert!(solved > 0 && 3 * solved < all, "{solved} of {all}");
    assert!(edited.tile_grid.words() == solve(5.0, None).tile_grid.words());
}
