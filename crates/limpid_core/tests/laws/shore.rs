//! Waves feel the bottom as linear theory says, and break where the depth says.

use std::f64::consts::TAU;
use std::sync::Arc;

use limpid_core::glam::{DVec2, Vec2, dvec2, uvec2};
use limpid_core::{Atlas, Gerstner, Ground, Heightmap, Moment, Plan, Sea, SeaState, Swell, Tile, Waters, Waves, Wind};
use rustfft::num_complex::Complex64;

pub fn ground(size: Vec2, cell: f32, height: impl Fn(Vec2) -> f32) -> Ground {
    let map = Heightmap::from_fn((size / cell).as_uvec2() + uvec2(1, 1), Vec2::splat(cell), height).unwrap();
    [Tile::from(Arc::new(map))].into_iter().collect()
}

pub fn coast(ground: Ground, wind: Wind, waves: Waves) -> Arc<Waters> {
    let sea = Sea::new(1, SeaState { wind, waves, comfort: None }).unwrap();
    Arc::new(Waters::from_atlas(sea.clone(), &Atlas::new(Plan { ground, ocean: Some((0.0, sea)), inland: vec![] })))
}

pub fn swell(height: f32, period: f32, from_deg: f32) -> Waves {
    Waves {
        swell: vec![Swell { height, period, from_deg: Some(from_deg), ..Default::default() }],
        ..Default::default()
    }
}

/// It rises at 1 in 50 to a shoreline at x = 500, from 22 m down.
fn plane_beach(waves: Waves) -> Arc<Waters> {
    coast(ground(Vec2::new(1200.0, 800.0), 4.0, |at| (at.x - 500.0) / 50.0), Wind::beaufort(0.0), waves)
}

fn at_depth(depth: f64) -> DVec2 {
    dvec2(500.0 - 50.0 * depth, 20.0)
}

/// Each point's heights, every `step` seconds.
pub fn record(waters: &Arc<Waters>, points: &[DVec2], step: f64, count: u32) -> Vec<Vec<f64>> {
    let mut series = vec![Vec::new(); points.len()];
    for now in (0..count).map(|index| waters.at(step * f64::from(index))) {
        series.iter_mut().zip(points).for_each(|(heights, &point)| heights.push(now.height(point).unwrap().into()));
    }
    series
}

pub fn significant_height(heights: &[f64]) -> f64 {
    let mean = heights.iter().sum::<f64>() / heights.len() as f64;
    4.0 * (heights.iter().map(|height| (height - mean).powi(2)).sum::<f64>() / heights.len() as f64).sqrt()
}

pub fn range(heights: &[f64]) -> f64 {
    heights.iter().copied().fold(f64::MIN, f64::max) - heights.iter().copied().fold(f64::MAX, f64::min)
}

#[track_caller]
pub fn assert_near(what: &str, value: f64, expected: f64, tolerance: f64) {
    println!("{what}: {value:.4} against {expected:.4}");
    assert!((value - expected).abs() <= tolerance, "{what} is {value}, not {expected} ± {tolerance}");
}

#[test]
fn a_ten_second_swell_shoals_and_refracts_as_linear_theory_says() {
    let (frequency, deep) = (TAU / 10.0, (TAU / 10.0_f64).powi(2) / 9.81);
    for obliquity in [0.0_f64, 30.0, -55.0] {
        let from_deg = 270.0 + obliquity as f32;
        let authored = Gerstner {
            wavelength: (TAU / deep) as f32,
            steepness: 0.2 * deep as f32,
            from_deg: Some(from_deg),
            phase_deg: 0.0,
        };
        for (waves, height) in [
            (swell(0.5, 10.0, from_deg), 0.5),
            (Waves { gerstner: vec![authored], ..Default::default() }, 0.4 * 2_f64.sqrt()),
        ] {
            let beach = plane_beach(waves);
            for depth in [15.0, 8.0, 3.0] {
                let k = (0..200).fold(deep, |k: f64, _| 0.5 * (k + deep / (k * depth).tanh()));
                let angle = (obliquity.to_radians().sin() * deep / k).asin();
                let shoaling = ((k * depth).tanh() * (1.0 + 2.0 * k * depth / (2.0 * k * depth).sinh())).powf(-0.5);
                let expected = height * shoaling * (obliquity.to_radians().cos() / angle.cos()).sqrt();

                let series = record(
                    &beach,
                    &[DVec2::ZERO, DVec2::X, DVec2::Y].map(|step| at_depth(depth) + 2.0 * step),
                    2.0,
                    1024,
                );
                // Cross-spectra, over the band of the swell.
                let spectrum = |heights: &[f64], bin: u32| -> Complex64 {
                    (0..)
                        .zip(heights)
                        .map(|(index, height)| Complex64::from_polar(*height, TAU * f64::from(bin * index) / 1024.0))
                        .sum()
                };
                let here: Vec<(u32, Complex64)> = (160..250).map(|bin| (bin, spectrum(&series[0], bin))).collect();
                let lead = |other: &[f64]| {
                    here.iter().map(|(bin, own)| spectrum(other, *bin) * own.conj()).sum::<Complex64>().arg() / 2.0
                };
                let wave_vector = dvec2(lead(&series[1]), lead(&series[2]));
                let power =
                    |weight: fn(u32) -> f64| here.iter().map(|(bin, own)| weight(*bin) * own.norm_sqr()).sum::<f64>();

                let what = format!("{obliquity}° at {depth} m");
                assert_near(&format!("wavelength, {what}"), k / wave_vector.length(), 1.0, 0.05);
                assert_near(
                    &format!("direction, {what}"),
                    wave_vector.to_angle().to_degrees(),
                    angle.to_degrees(),
                    3.0,
                );
                assert_near(&format!("height, {what}"), significant_height(&series[0]) / expected, 1.0, 0.1);
                assert_near(
                    &format!("frequency, {what}"),
                    power(f64::from) / power(|_| 1.0) * TAU / 2048.0 / frequency,
                    1.0,
                    0.02,
                );
            }
        }
    }
}

#[test]
fn no_wave_is_higher_than_the_depth_allows_and_bigger_ones_break_farther_out() {
    let depths = [0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0];
    let breaking_depths = [(0.5, 2.0), (1.5, 4.0), (3.5, 7.0)].map(|(height, force)| {
        let beach = coast(
            ground(Vec2::new(1200.0, 400.0), 4.0, |at| (at.x - 500.0) / 50.0),
            Wind::beaufort(force),
            swell(height, 10.0, 260.0),
        );
        let series = record(&beach, &depths.map(at_depth), 0.25, 2400);
        // A wave is what passes in one period.
        let highest = series
            .iter()
            .zip(depths)
            .map(|(heights, depth)| heights.windows(44).map(range).fold(0.0, f64::max) / depth);
        let highest = highest.fold(0.0, f64::max);
        println!("highest wave over the depth, Hs {height} m: {highest:.3}");
        assert!((0.6..0.9).contains(&highest), "{highest}");
        let saturated = series.iter().zip(depths).filter(|(heights, depth)| significant_height(heights) > 0.35 * depth);
        saturated.map(|(_, depth)| depth).fold(0.0, f64::max)
    });
    assert!(breaking_depths.is_sorted_by(|a, b| *b > 1.5 * a), "{breaking_depths:?}");
}

#[test]
fn swash_runs_up_as_a_thin_sheet_and_drains() {
    let beach = coast(
        ground(Vec2::new(400.0, 100.0), 1.0, |at| (at.x - 150.0) / 15.0),
        Wind::beaufort(0.0),
        swell(1.0, 10.0, 270.0),
    );
    let point = dvec2(152.0, 0.0);
    let samples: Vec<_> = (0..600).filter_map(|step| beach.at(0.25 * f64::from(step)).sample(point)).collect();
    assert!((100..550).contains(&samples.len()), "{}", samples.len());
    assert!(samples.iter().all(|it| (0.0..0.15).contains(&(it.height - 2.0 / 15.0 + 1e-3))));
    assert!(samples.iter().any(|it| it.velocity.x > 0.5) && samples.iter().any(|it| it.velocity.x < -0.5));
}

#[test]
fn height_crosses_the_edge_of_a_shallow_terrain_without_a_step() {
    let beach = coast(
        ground(Vec2::new(500.0, 500.0), 4.0, |at| (at.x - 250.0) / 50.0),
        Wind::beaufort(0.0),
        swell(1.5, 12.0, 255.0),
    );
    let points: Vec<DVec2> = (0..30)
        .map(|step| dvec2(-749.0 + 20.0 * f64::from(step), 0.0))
        .chain([dvec2(-250.1, 0.0), dvec2(-249.9, 0.0)])
        .collect();
    let series = record(&beach, &points, 2.5, 800);
    for (heights, point) in series.iter().zip(&points) {
        assert_near(&format!("Hs at {point}"), significant_height(heights), 1.55, 0.25);
    }
    assert!(series[30].iter().zip(&series[31]).all(|(outside, inside)| (outside - inside).abs() < 0.03));
}

#[test]
fn a_deep_harbour_behind_a_breakwater_is_calm() {
    let wall = |at: Vec2| if at.x.abs() < 3.0 && at.y < 200.0 { 4.0 } else { -20.0 };
    let harbour = coast(ground(Vec2::new(600.0, 600.0), 2.0, wall), Wind::beaufort(6.0), Waves::default());
    // The first point is past the wall's end, clear of what it reflects.
    let series = record(&harbour, &[dvec2(-150.0, 290.0), dvec2(60.0, 0.0)], 1.7, 300);
    let [outside, inside] = [0, 1].map(|index| significant_height(&series[index]));
    assert_near("Hs outside", outside, 3.0, 0.5);
    assert_near("Hs inside over outside", inside / outside, 0.2, 0.2);
    assert_eq!(harbour.at(0.0).sample_with_bed(dvec2(60.0, 0.0)).unwrap().1.depth, Some(20.0));
}

#[test]
fn dry_land_and_a_pit_behind_a_ridge_have_no_water() {
    let height = |at: Vec2| if at.distance(Vec2::new(60.0, 0.0)) < 20.0 { -5.0 } else { (at.x / 10.0).min(0.6) };
    let waters = coast(ground(Vec2::splat(200.0), 1.0, height), Wind::beaufort(6.0), swell(2.0, 12.0, 270.0));
    for now in (0..60).map(|step| waters.at(0.7 * f64::from(step))) {
        assert!(now.height(dvec2(-30.0, 0.0)).is_some());
        assert!((0..39).all(|step| now.height(dvec2(41.0 + f64::from(step), 0.3)).is_none()));
        assert_eq!(now.depth([60.0, -3.0, 0.0].into()), None);
    }
}

#[test]
fn in_the_surf_normals_velocities_and_rays_follow_the_height() {
    let beach = plane_beach(swell(1.5, 9.0, 250.0));
    let [now, soon]: [Moment; 2] = [40.0, 40.02].map(|seconds| beach.at(seconds));
    for point in (0..200).map(|step| dvec2(300.0 + 0.9 * f64::from(step), 7.0)) {
        let here = now.sample(point).unwrap();
        let slope = (now.height(point + 0.02 * DVec2::X).unwrap() - here.height) / 0.02;
        assert!(
            (-here.normal.x / here.normal.y - slope).abs() < 0.02 + 0.1 * slope.abs(),
            "{point}: {here:?}, {slope}"
        );
        let rising = (soon.height(point).unwrap() - here.height) / 0.02;
        // Water stays on the surface: it moves along the normal as fast as the surface does.
        let (water, surface) = (here.velocity.dot(here.normal), rising * here.normal.y);
        assert!((water - surface).abs() < 0.03 + 0.1 * surface.abs(), "{point}: {here:?}, {rising}");
        let hit = now.cast_ray([point.x, 9.0, point.y].into(), [0.0, -1.0, 0.0].into(), 20.0).unwrap();
        assert!((hit.position.y as f32 - here.height).abs() < 1e-3);
    }
}
