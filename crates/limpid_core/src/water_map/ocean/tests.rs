//! The floor of a large map, made of tiles of ground.

use glam::{DVec2, UVec2, Vec2, dvec2};

use super::*;
use crate::shared::UNMAPPED_BED_SLOPE;
use crate::{Heightmap, Tile};

/// A square of 512 m of a rough beach, whose shoreline winds about x = 0.
fn tile(column: i32, row: i32) -> Tile {
    let center = 512.0 * dvec2(column.into(), row.into());
    let height = |at: Vec2| {
        let at = at + center.as_vec2();
        let slope = (at.x + 60.0 * (at.y / 200.0).sin()) / 20.0;
        slope.min(20.0) + 0.6 * (at.x / 3.0).sin() * (at.y / 9.0).cos()
    };
    Tile { map: Arc::new(Heightmap::from_fn(UVec2::splat(257), Vec2::splat(2.0), height).unwrap()), center, lift: 0.0 }
}

/// Five rows of beach, and one tile of deep sea, so far out that the map has this width, m.
fn tiles(width: i32) -> Vec<Tile> {
    let beach = (-2..=2).flat_map(|row| (-2..=0).map(move |column| tile(column, row)));
    beach.chain([tile(1 - width / 512, 0)]).collect()
}

fn bake(tiles: &[Tile], former: Option<&Coast>) -> Coast {
    Coast::new(0.0, &tiles.iter().cloned().collect(), former).unwrap()
}

#[test]
fn the_bed_is_near_the_ground_and_has_no_cracks() {
    let mut tiles = tiles(30_720);
    tiles.remove(7);
    let coast = bake(&tiles, None);
    let bed = |at: DVec2| coast.water_map.floor_at(at).unwrap().y;
    // Blocks and tiles meet only on multiples of 32 m.
    for (column, row) in (-70..-3).flat_map(|column| (-39..39).map(move |row| (column, row))) {
        for across in DVec2::AXES {
            let at = 32.0 * dvec2(column.into(), row.into()) + 11.0 * across.perp();
            let [before, after] = [-1e-3, 1e-3].map(|step| bed(at + step * across));
            assert!((before - after).abs() <= 0.01 - 2e-3 * before, "{before} and {after} at {at}");
            let height = coast.flooded.ground.height_at(at);
            assert!(height.is_none_or(|it| (before - it).abs() < 1.5), "{before} and {height:?} at {at}");
        }
    }
    // In the gap, the bed falls away from the shallow side.
    let expected = bed(dvec2(-256.0, 0.0)) - 100.0 * UNMAPPED_BED_SLOPE;
    assert!((bed(dvec2(-356.0, 0.0)) - expected).abs() < 1.0, "{} and {expected}", bed(dvec2(-356.0, 0.0)));
}

#[test]
fn a_changed_tile_bakes_only_the_blocks_round_it() {
    let mut tiles = tiles(30_720);
    let former = bake(&tiles, None);
    tiles[8].lift = 0.5;
    let coast = bake(&tiles, Some(&former));
    let baked = coast.floors.iter().zip(&former.floors).filter(|(new, old)| !Arc::ptr_eq(new, old)).count();
    assert!((1..=6).contains(&baked) && coast.floors.len() == 300, "{baked} of {}", coast.floors.len());
    assert!(coast.water_map.floor.words() == bake(&tiles, None).water_map.floor.words());
}
