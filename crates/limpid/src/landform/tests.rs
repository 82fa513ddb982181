use bevy::math::{DVec2, DVec3, Vec3Swizzles, dvec2};
use limpid_core::Course;

use super::*;

/// Whether water at `level` finds a way from the middle of a square map to its edge.
fn spills(map: &Heightmap, level: f32) -> bool {
    let side = map.samples().x as usize;
    let mut is_open: Vec<bool> = map.heights().iter().map(|&height| height < level).collect();
    let mut front = vec![side * side / 2];
    while let Some(index) = front.pop() {
        if std::mem::take(&mut is_open[index]) {
            if [index % side, index / side].iter().any(|&place| place == 0 || place == side - 1) {
                return true;
            }
            front.extend([index - 1, index + 1, index - side, index + side]);
        }
    }
    false
}

#[test]
fn beach_terrain_has_a_gentle_foreshore_and_a_deep_western_edge() {
    let map = beach(1);
    let height = |x: f64| map.height_at(dvec2(x, 0.0)).unwrap();
    assert!((height(-300.0) + 12.0).abs() < 0.1 && height(0.0).abs() < 0.1);
    let run_per_rise = 30.0 / (height(15.0) - height(-15.0));
    assert!((15.0..20.0).contains(&run_per_rise), "1:{run_per_rise}");
    assert!(map == beach(1) && map != beach(2));
}

#[test]
fn lake_terrain_holds_water_to_a_little_above_zero() {
    for seed in 1..4 {
        let map = lake(seed);
        assert!(map.height_at(DVec2::ZERO).unwrap() < -5.0);
        assert!(!spills(&map, 0.5) && spills(&map, 3.0), "seed {seed}");
    }
}

#[test]
fn valley_terrain_has_a_bed_under_the_river_and_banks_above_it() {
    let path = [[-140.0, 6.0, -30.0], [-60.0, 5.5, 20.0], [0.0, 1.0, 0.0], [100.0, 0.0, 30.0]].map(DVec3::from).into();
    let river = Course { path, width: 9.0, depth: None, speed: 1.0, ..Default::default() };
    let map = valley(1, std::slice::from_ref(&river)).unwrap();
    let mut depths = Vec::new();
    for pair in river.centreline(1.0).windows(2).filter(|pair| pair[0].x < 70.0) {
        let to_bank = 4.5 * (pair[1] - pair[0]).xz().normalize().perp();
        let above_water = |offset| map.height_at(pair[0].xz() + offset).unwrap() - pair[0].y as f32;
        assert!(above_water(to_bank) > 0.0 && above_water(-to_bank) > 0.0, "at {}", pair[0]);
        depths.push(-above_water(DVec2::ZERO));
    }
    depths.sort_by(f32::total_cmp);
    assert!((0.5..1.2).contains(&depths[depths.len() / 2]));
    assert!(map.height_at(dvec2(100.0, 42.0)).unwrap() < -0.5, "the pond is wider than the river");
}
