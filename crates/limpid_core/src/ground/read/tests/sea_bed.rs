//! The bed that is made up for a sea stored as 0 or as no-data.

use glam::DVec2;

use super::*;

/// A map with cells of 10 m, from a function of the column and the row.
fn map(height: impl Fn(f32, f32) -> f32, layout: HeightmapLayout) -> Heightmap {
    let values: Vec<f32> = (0..ROWS * COLUMNS).map(|at| height((at % COLUMNS) as f32, (at / COLUMNS) as f32)).collect();
    read("a.tif", tiff::floats(&values, &[tiff::pixel_scale(10.0, 10.0)]), layout).unwrap()
}

/// A round island, 50 m in radius.
fn island(sea: f32) -> impl Fn(f32, f32) -> f32 {
    move |x, z| Some(5.5 - (x - 26.0).hypot(z - 18.0)).filter(|&height| height >= 0.5).unwrap_or(sea)
}

fn at(map: &Heightmap, x: f64, z: f64) -> f32 {
    map.height_at(DVec2::new(x, z)).unwrap()
}

#[test]
fn the_bed_slopes_away_from_the_coast_alike_in_every_direction() {
    for mark in [0.0, -9999.0] {
        let found = map(island(mark), NO_KEYS);
        assert!(rules(&found) == ["sea-bed"] && at(&found, 0.0, 0.0) == 5.5 && holes(&found).is_empty());
        for way in (0..24).map(|step| DVec2::from_angle(f64::from(15 * step).to_radians())) {
            let [near, far] = [100.0, 170.0].map(|radius| at(&found, radius * way.x, radius * way.y));
            assert!((near + 0.95).abs() < 0.15 && (far + 2.35).abs() < 0.15, "{near} and {far} towards {way}");
        }
        let steeper = map(island(mark), HeightmapLayout { sea_slope: Some(0.1), ..NO_KEYS });
        assert!(steeper.guesses.is_empty() && (at(&steeper, 150.0, 0.0) + 9.1).abs() < 0.1);
        for layout in [
            HeightmapLayout { sea_slope: Some(0.0), ..NO_KEYS },
            HeightmapLayout { has_sea_at_zero: Some(false), ..NO_KEYS },
        ] {
            assert!(at(&map(island(mark), layout), 150.0, 0.0) >= 0.0);
        }
    }
    assert_eq!(at(&map(|_, _| 0.0, NO_KEYS), 0.0, 0.0), -100.0);
}

#[test]
fn hollows_inland_and_the_blank_behind_hills_are_not_sea() {
    let coast = |x: f32, z: f32| match x {
        ..15.0 => 0.0,
        48.0.. => -9999.0,
        25.0..30.0 if (10.0..15.0).contains(&z) => 0.0,
        _ => x - 14.0,
    };
    let found = map(coast, NO_KEYS);
    assert!(at(&found, -200.0, 0.0) < -1.0 && at(&found, 10.0, -60.0) == 0.0 && at(&found, 250.0, 0.0) > 20.0);
}

#[test]
fn surveys_of_the_bed_and_clipped_maps_are_left_alone() {
    let cases: [fn(f32, f32) -> f32; 5] = [
        // A marsh with a creek.
        |x, _| if x > 40.0 { -9999.0 } else { ((x - 9.5).abs() - 1.0).min(1.4) },
        |x, _| (x - 15.0).min(0.0),
        |x, _| if x > 40.0 { -9999.0 } else { 0.1 * (x - 30.5) },
        |x, _| if x > 40.0 { -9999.0 } else { 300.0 + x },
        |x, _| ((x - 30.0) / 4.0).round(),
    ];
    assert!(cases.iter().all(|height| map(height, NO_KEYS).guesses.is_empty()));
}

#[test]
fn a_pictures_black_is_sea_only_under_an_ocean() {
    let levels: Vec<u16> = levels().iter().map(|level| level.saturating_sub(60 * 257)).collect();
    let lowest = |has_sea_at_zero| {
        let found = read("a.png", images::grey_png(&levels), HeightmapLayout { has_sea_at_zero, ..IN_METRES });
        found.unwrap().heights().iter().copied().fold(f32::MAX, f32::min)
    };
    assert!(lowest(None) == 0.0 && lowest(Some(true)) < -0.1);
}
