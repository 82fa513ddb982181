//! Waves bend round obstacles, focus behind shoals, and come back from walls.

use std::f64::consts::{FRAC_PI_4, PI, TAU};
use std::sync::Arc;

use limpid_core::glam::{DVec2, Vec2, dvec2};
use limpid_core::{Gerstner, Ground, ShoreArea, ShoreMaterial, Waters, Waves, Wind};
use rustfft::num_complex::Complex64;

use crate::shore::{assert_near, coast, ground, record, significant_height, swell};

/// Of the regular waves, s.
const PERIOD: f64 = 8.0;
const DEEP_WAVENUMBER: f64 = TAU * TAU / (PERIOD * PERIOD * 9.81);

/// The wavenumber at a depth, and the shoaling coefficient.
fn linear_theory(depth: f64) -> (f64, f64) {
    let k = (0..200).fold(DEEP_WAVENUMBER, |k: f64, _| 0.5 * (k + DEEP_WAVENUMBER / (k * depth).tanh()));
    (k, ((k * depth).tanh() * (1.0 + 2.0 * k * depth / (2.0 * k * depth).sinh())).powf(-0.5))
}

/// Waves whose amplitude is `amplitude` in water `depth` deep, which travel `turn_deg` from +x towards +z.
fn regular(ground: Ground, amplitude: f64, depth: f64, turn_deg: f32) -> Arc<Waters> {
    let wave = Gerstner {
        wavelength: (TAU / DEEP_WAVENUMBER) as f32,
        steepness: (amplitude / linear_theory(depth).1 * DEEP_WAVENUMBER) as f32,
        from_deg: Some(270.0 + turn_deg),
        phase_deg: 0.0,
    };
    coast(ground, Wind::beaufort(0.0), Waves { gerstner: vec![wave], ..Default::default() })
}

/// The complex amplitude of regular waves at each point.
fn amplitudes(waters: &Arc<Waters>, points: &[DVec2]) -> Vec<Complex64> {
    let part = |(step, height): (u32, f64)| Complex64::from_polar(height / 8.0, TAU * f64::from(step) / 16.0);
    record(waters, points, PERIOD / 16.0, 16).into_iter().map(|heights| (0..).zip(heights).map(part).sum()).collect()
}

/// The amplitude of the wave with this wave vector, among those at `points`.
fn travelling(amplitudes: &[Complex64], points: &[DVec2], wave_vector: DVec2) -> f64 {
    let part = |(amplitude, point): (&Complex64, &DVec2)| amplitude * Complex64::cis(-wave_vector.dot(*point));
    amplitudes.iter().zip(points).map(part).sum::<Complex64>().norm() / points.len() as f64
}

/// The share of the height behind a thin, rigid breakwater that waves meet squarely (Sommerfeld 1896). `angle` is
/// measured from its lee face.
fn sommerfeld(kr: f64, angle: f64) -> f64 {
    let term = |angle: f64| {
        let reach = 2.0 * (kr / PI).sqrt() * (angle / 2.0).sin();
        let fresnel = (0..400).map(|step| Complex64::cis(PI / 2.0 * (reach * (f64::from(step) + 0.5) / 400.0).powi(2)));
        let share = 0.5 + Complex64::cis(-FRAC_PI_4) * fresnel.sum::<Complex64>() * reach / 400.0 / 2_f64.sqrt();
        share * Complex64::cis(kr * angle.cos())
    };
    (term(angle - PI / 2.0) + term(-angle - PI / 2.0)).norm()
}

#[test]
fn the_lee_of_a_breakwater_is_as_sommerfeld_says() {
    let k = linear_theory(15.0).0;
    for turn_deg in [0.0_f32, 30.0, 135.0] {
        let onward = Vec2::from_angle(turn_deg.to_radians());
        let wall = |at: Vec2| if at.dot(onward).abs() < 3.0 && at.dot(onward.perp()) < 0.0 { 5.0 } else { -15.0 };
        let waters = regular(ground(Vec2::splat(960.0), 4.0, wall), 0.2, 15.0, turn_deg);
        let polar =
            [0.5, 1.0, 2.0, 5.0].map(|waves| (0..=6).map(move |step| (TAU * waves, PI / 12.0 * f64::from(step))));
        let polar: Vec<(f64, f64)> = polar.into_iter().flatten().collect();
        let place = |&(kr, angle): &(f64, f64)| {
            onward.as_dvec2().rotate(dvec2((kr / k * angle.sin()).max(10.0), -kr / k * angle.cos()))
        };
        let found = amplitudes(&waters, &polar.iter().map(place).collect::<Vec<_>>());
        let errors = found.iter().zip(&polar).map(|(it, &(kr, angle))| (it.norm() / 0.2 - sommerfeld(kr, angle)).abs());
        assert_near(&format!("the worst error at {turn_deg}°"), errors.fold(0.0, f64::max), 0.0, 0.1);
    }
}

/// The tank of Berkhoff, Booy and Radder 1982, 64 times as large. They measured about twice the height at the focus,
/// still 1.7 times at the end of the tank, and a quarter in the calm lanes beside it.
#[test]
fn waves_focus_behind_berkhoffs_shoal() {
    let bed = |at: Vec2| {
        let at = Vec2::from_angle(20_f32.to_radians()).rotate(at / 64.0);
        let is_shoal = (at / Vec2::new(3.0, 4.0)).length() <= 1.0;
        let shoal =
            if is_shoal { 0.5 * (1.0 - (at / Vec2::new(3.75, 5.0)).length_squared()).sqrt() - 0.3 } else { 0.0 };
        64.0 * (((5.82 + at.x) / 50.0).max(0.0) + shoal - 0.45)
    };
    let waters = regular(ground(Vec2::new(1600.0, 1280.0), 8.0, bed), 64.0 * 0.0232, 28.8, 0.0);
    // The least and the greatest height across the tank, and where the greatest is.
    let section = |x: f64| {
        let points: Vec<DVec2> = (-30..=30).map(|step| 64.0 * dvec2(x, 0.1 * f64::from(step))).collect();
        let heights = record(&waters, &points, PERIOD / 32.0, 32).into_iter().map(|it| crate::shore::range(&it));
        let mut heights: Vec<(f64, f64)> = heights.zip(points).map(|(it, at)| (it / (128.0 * 0.0232), at.y)).collect();
        heights.sort_by(|a, b| a.0.total_cmp(&b.0));
        (heights[0].0, heights[60].0, heights[60].1 / 64.0)
    };
    let [near, focus, far] = [3.0, 5.0, 9.0].map(section);
    assert_near("the highest at 3 m", near.1, 1.46, 0.3);
    assert_near("the highest at 5 m", focus.1, 2.1, 0.3);
    assert_near("the highest at 9 m", far.1, 1.8, 0.3);
    assert_near("the lowest at 9 m", far.0, 0.25, 0.2);
    assert_near("how far aside the highest is at 9 m", far.2, -0.7, 0.5);
}

#[test]
fn a_wall_sends_waves_back_and_a_beach_does_not() {
    // The share that comes back, over two wavelengths of level bed.
    let returned_by = |material: Option<ShoreMaterial>, depth: f32, slope: f32, turn_deg: f32| {
        let (k, normal) = (linear_theory(depth.into()).0, Vec2::from_angle(turn_deg.to_radians()));
        let bed = |at: Vec2| (at.dot(normal) * slope - depth).clamp(-depth, 6.0);
        let area = material.map(|material| ShoreArea { center: DVec2::ZERO, radius: 300.0, material });
        let waters = regular(ground(Vec2::new(800.0, 1000.0), 4.0, bed).with_shores(area), 0.3, depth.into(), 0.0);
        let normal = normal.as_dvec2();
        let span = TAU / (k * normal.x);
        let points: Vec<DVec2> = (0..32).map(|step| -normal * (12.0 + span * f64::from(step) / 32.0)).collect();
        let found = amplitudes(&waters, &points);
        travelling(&found, &points, -normal * k * normal.x) / travelling(&found, &points, normal * k * normal.x)
    };
    let returned = |depth, slope, turn_deg| returned_by(None, depth, slope, turn_deg);
    assert_near("from rubble", returned_by(Some(ShoreMaterial::Rubble), 10.0, 0.67, 0.0), 0.4, 0.1);
    assert_near("from a wall", returned(10.0, 100.0, 0.0), 0.85, 0.15);
    assert_near("from a slanting wall", returned(10.0, 100.0, 25.0), 0.85, 0.15);
    assert_near("from a cliff in deep water", returned(80.0, 100.0, 0.0), 0.85, 0.15);
    assert_near("from a slope of 1 in 6", returned(10.0, 1.0 / 6.0, 0.0), 0.4, 0.25);
    assert_near("from a beach", returned(8.0, 1.0 / 30.0, 0.0), 0.0, 0.1);
}

#[test]
fn waves_cross_behind_an_island() {
    let island = |at: Vec2| ((130.0 - at.distance(Vec2::X * -200.0)) / 12.0).max(-12.0);
    let waters = regular(ground(Vec2::splat(1000.0), 4.0, island), 0.4, 12.0, 0.0);
    // To one side of the island's axis, waves travel both towards the axis and away from it.
    let points: Vec<DVec2> = (0..40).map(|step| dvec2(60.0, 10.0 + 3.0 * f64::from(step))).collect();
    let (found, k) = (amplitudes(&waters, &points), linear_theory(12.0).0);
    for side in [-1.0, 1.0] {
        let strengths = (8..20).map(|step| travelling(&found, &points, DVec2::Y * side * k * f64::from(step) / 20.0));
        assert_near("the waves that go one way", strengths.fold(0.0, f64::max) / 0.4, 0.45, 0.3);
    }
}

/// The steepest that the surface gets between points 5 cm apart, along a line.
fn steepest(waters: &Arc<Waters>, from: DVec2, to: DVec2) -> f64 {
    let count = from.distance(to) / 0.05;
    let points: Vec<DVec2> = (0..count as u32).map(|step| from.lerp(to, f64::from(step) / count)).collect();
    let series = record(waters, &points, 1.9, 40);
    let rises = series.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]).map(|(a, b)| (a - b).abs()));
    rises.fold(0.0, f64::max) / 0.05
}

#[test]
fn swell_closes_behind_an_islet_with_no_seam() {
    let islet = |at: Vec2| ((7.0 - at.distance(Vec2::X * -80.0)) * 0.5).max(-20.0);
    let waters = coast(ground(Vec2::splat(320.0), 1.0, islet), Wind::beaufort(0.0), swell(2.0, 10.0, 270.0));
    for x in [-50.0, 0.0, 100.0] {
        assert_near("the slope across the lee", steepest(&waters, dvec2(x, -15.0), dvec2(x, 15.0)), 0.0, 0.15);
    }
    let behind = significant_height(&record(&waters, &[dvec2(70.0, 0.0)], 2.3, 600)[0]);
    assert_near("Hs 150 m behind, over that before", behind / 2.0, 0.9, 0.2);
}

#[test]
fn waves_break_at_a_step_in_the_bed_with_no_spike() {
    for shelf in [0.3, 0.5, 3.0, 12.0] {
        let reef = |at: Vec2| if at.x > 0.3 * at.y { -shelf } else { -28.0 };
        let waters = coast(ground(Vec2::new(300.0, 100.0), 1.0, reef), Wind::beaufort(0.0), swell(3.0, 12.0, 270.0));
        // The bed rises between x = 0 and 1.
        let [before, at, after] =
            [[-3.0, 0.0], [0.0, 1.2], [1.2, 6.0]].map(|[from, to]| steepest(&waters, dvec2(from, 0.5), dvec2(to, 0.5)));
        assert_near(&format!("the slope at {shelf} m, over that beside it"), at / before.max(after), 0.0, 1.2);
        let offshore = significant_height(&record(&waters, &[dvec2(-30.0, 0.0)], 2.3, 400)[0]);
        assert_near("Hs before it", offshore, 3.2, 0.6);
    }
}
