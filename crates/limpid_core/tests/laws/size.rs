//! What the water does at a place does not depend on how large the map is, or on how the map came to be.

use std::sync::Arc;

use limpid_core::glam::{DVec2, UVec2, Vec2, dvec2, vec2};
use limpid_core::internal::TileGrid;
use limpid_core::{Atlas, Ground, Heightmap, Plan, Sea, Swell, Tile, Waters, Waves, Wind};

use crate::sea;
use crate::shore::{assert_near, ground, record, significant_height};

fn swell() -> Sea {
    let swell = Swell { height: 2.0, period: 10.0, from_deg: Some(255.0), ..Default::default() };
    sea(Wind::beaufort(0.0), Waves { swell: vec![swell], ..Default::default() })
}

fn plan(ground: Ground, sea: &Sea) -> Plan {
    Plan { ground, ocean: Some((0.0, sea.clone())), inland: Vec::new() }
}

fn waters(ground: Ground, sea: &Sea) -> Arc<Waters> {
    Arc::new(Waters::from_atlas(sea.clone(), &Atlas::new(plan(ground, sea))))
}

fn calm() -> Sea {
    sea(Wind::beaufort(0.0), Waves::default())
}

#[test]
fn a_dyke_one_sample_wide_keeps_the_same_land_dry_on_2_km_and_on_30_km() {
    for (side, is_breached) in [(2000.0, false), (30_000.0, false), (30_000.0, true)] {
        let height = |at: Vec2| {
            let is_breach = is_breached && at.x < 300.0 && at.y == 4.0;
            if (at.distance(vec2(300.0, 0.0)) - 150.0).abs() < 2.1 && !is_breach { 2.0 } else { -3.0 }
        };
        let now = waters(ground(vec2(side, 400.0), 4.0, height), &calm()).at(0.0);
        for step in 0..100 {
            let outward = DVec2::from_angle(f64::from(step));
            let [inside, outside] = [144.0, 158.0].map(|radius| now.height(dvec2(300.0, 0.0) + radius * outward));
            assert_eq!((inside.is_some(), outside.is_some()), (is_breached, true), "{side} m, toward {outward}");
        }
    }
}

#[test]
fn a_tide_has_room_on_a_flat_that_is_wider_than_a_block() {
    let (sea, flat) = (calm(), ground(vec2(3000.0, 40.0), 1.0, |at| (at.x + 1000.0) * 1e-4));
    let mut ocean = Atlas::new(plan(flat.clone(), &sea)).ocean().unwrap();
    ocean.level = 0.15;
    let now = Arc::new(Waters::new(sea, flat, vec![Some(ocean)], Vec::new())).at(0.0);
    assert!((0..130).all(|step| now.height(dvec2(f64::from(10 * step) - 1000.0, 0.0)).is_some()));
}

/// A beach of 1 in 10 with bays, rough under water. Its shoreline winds about x = 0.
fn bays(at: Vec2) -> f32 {
    let slope = (at.x + 60.0 * (at.y / 200.0).sin()) / 10.0;
    (slope * (1.0 + 0.08 * (at.x / 9.0).sin() * (at.y / 13.0).cos())).clamp(-70.0, 20.0)
}

/// A square of 512 m.
fn tile(center: DVec2, height: impl Fn(Vec2) -> f32) -> Tile {
    let map = Heightmap::from_fn(UVec2::splat(257), Vec2::splat(2.0), |at| height(at + center.as_vec2())).unwrap();
    Tile { map: Arc::new(map), center, lift: 0.0 }
}

/// Three tiles across the shore, and so many along it.
fn tiles(along: i32) -> Vec<Tile> {
    let centers =
        (0..along).flat_map(|row| [-2, -1, 0].map(|column| 512.0 * dvec2(column.into(), (row - along / 2).into())));
    centers.map(|center| tile(center, bays)).collect()
}

fn grids(atlas: &Atlas) -> [TileGrid; 3] {
    let ocean = atlas.ocean().unwrap();
    let (water_map, surf) = (ocean.water_map.unwrap(), ocean.surf.surfs[1].clone().unwrap());
    [water_map.floor.clone(), water_map.field.clone(), surf.tile_grid.clone()]
}

#[test]
fn edits_and_the_order_of_tiles_leave_no_trace() {
    let (sea, mut tiles) = (swell(), tiles(10));
    let mut atlas = Atlas::new(plan(tiles.iter().cloned().collect(), &sea));
    // A basin in the land, a canal that floods it from the next tile, and a gap in the sea bed.
    let basin = |at: Vec2| if (150.0..200.0).contains(&at.x) && at.y.abs() < 900.0 { -2.0 } else { bays(at) };
    let canal = |at: Vec2| if at.x < 170.0 && at.y.abs() < 3.0 { basin(at).min(-1.0) } else { basin(at) };
    let is_flooded =
        |atlas: &Atlas| Arc::new(Waters::from_atlas(calm(), atlas)).at(0.0).height(dvec2(175.0, 700.0)).is_some();
    for index in [17, 20] {
        tiles[index] = tile(tiles[index].center, basin);
    }
    atlas = atlas.revised(plan(tiles.iter().cloned().collect(), &sea));
    assert!(!is_flooded(&atlas));
    tiles[17] = tile(tiles[17].center, canal);
    tiles.remove(7);
    let former = grids(&atlas);
    atlas = atlas.revised(plan(tiles.iter().cloned().collect(), &sea));
    assert!(is_flooded(&atlas));

    let fresh = Atlas::new(plan(tiles.into_iter().rev().collect(), &sea));
    for ((edited, fresh), former) in grids(&atlas).iter().zip(grids(&fresh)).zip(former) {
        assert!(edited.words() == fresh.words() && edited.words() != former.words(), "{edited:?}, {fresh:?}");
    }
}

/// Coasts within 700 m of the origin, in a sea that is 40 m deep. The land beyond them is to the east.
const COASTS: [(&str, fn(Vec2) -> f32); 5] = [
    ("a steep beach", |at| at.x / 10.0),
    ("bays", bays),
    ("a reef", |at| {
        (at.x / 30.0).max(-2.0 - 0.5 * ((at + vec2(250.0, 0.0)).abs() - vec2(60.0, 200.0)).max_element().max(0.0))
    }),
    ("a harbour", |at| {
        if (at.x + 200.0).abs() < 5.0 && at.y.abs() > 60.0 && at.y.abs() < 500.0 { 5.0 } else { at.x / 15.0 }
    }),
    ("a cliff", |at| 10.0 * at.x),
];

/// One tile of 2 km, and on a larger map, coarse ground that carries its straight coast on.
fn map_of(side: f32, coast: fn(Vec2) -> f32) -> Ground {
    let tile = |side: f32, cell: f32, height: &dyn Fn(Vec2) -> f32| {
        Tile::from(Arc::new(
            Heightmap::from_fn(UVec2::splat((side / cell) as u32 + 1), Vec2::splat(cell), height).unwrap(),
        ))
    };
    let near = |at: Vec2| coast(at).clamp(-40.0, 20.0);
    let far = |at: Vec2| if at.abs().max_element() < 1000.0 { -40.0 } else { near(at) };
    [tile(2048.0, 4.0, &near), tile(side, 32.0, &far)].into_iter().collect()
}

#[test]
fn the_same_coast_has_the_same_waves_on_2_km_and_on_30_km() {
    let offshore = Wind { from_deg: 90.0, ..Wind::beaufort(6.0) };
    let seas = COASTS.map(|coast| (coast, swell())).into_iter().chain([(COASTS[1], sea(offshore, Waves::default()))]);
    for ((name, coast), sea) in seas {
        // Bands of depth, m, each of a few dozen points.
        let places = crate::scattered(6000, 700.0).map(|at| at - dvec2(280.0, 0.0));
        let bands = [0.4..1.5, 1.5..3.0, 3.0..6.0, 6.0..15.0, 15.0..30.0, 30.0..1e4].map(|depths| {
            (places.clone().filter(|at| depths.contains(&-coast(at.as_vec2()))).take(48).collect::<Vec<_>>(), depths)
        });
        let bands: Vec<_> = bands.into_iter().filter(|(points, _)| points.len() >= 10).collect();
        let points: Vec<DVec2> = bands.iter().flat_map(|(points, _)| points.clone()).collect();
        let [mut small, mut large] = [2048.0, 30_720.0].map(|side| {
            let series = record(&waters(map_of(side, coast), &sea), &points, 2.3, 250);
            series.into_iter().map(|heights| significant_height(&heights))
        });
        for (points, depths) in bands {
            let pairs: Vec<DVec2> = small.by_ref().zip(large.by_ref()).take(points.len()).map(DVec2::from).collect();
            let sums: DVec2 = pairs.iter().map(|pair| pair * pair).sum();
            let scatter = (pairs.iter().map(|pair| (pair.y - pair.x).powi(2)).sum::<f64>() / sums.x).sqrt();
            assert_near(
                &format!("{name} at {depths:?} m: the larger map's Hs over the smaller's"),
                (sums.y / sums.x).sqrt(),
                1.0,
                0.1,
            );
            assert_near("the RMS difference from point to point", scatter, 0.0, 0.15);
        }
    }
}
