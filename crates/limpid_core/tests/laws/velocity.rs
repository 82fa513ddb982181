//! The velocity under the surface, against linear wave theory (Airy 1845).

use std::f64::consts::TAU;
use std::sync::Arc;

use limpid_core::glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, dvec3};
use limpid_core::{Atlas, Body, Course, Gerstner, Ground, Inland, Moment, Plan, Sea, Swell, Waters, Waves, Wind};

use crate::shore::ground;
use crate::{assert_within, mean, scattered, sea, wind};

fn open(sea: Sea) -> Moment {
    Arc::new(Waters::new(sea, Ground::default(), vec![Some(Body::open_sea(0.0))], Vec::new())).at(3.0)
}

fn baked(sea: Sea, plan: Plan) -> Moment {
    Arc::new(Waters::from_atlas(sea, &Atlas::new(plan))).at(3.0)
}

fn swell(period: f32) -> Waves {
    Waves { swell: vec![Swell { height: 0.2, period, bandwidth: 0.02, ..Swell::default() }], ..Waves::default() }
}

/// The RMS of the horizontal and of the vertical velocity, so far under the surface.
fn rms(water: &Moment, depth: f64, side: f64) -> DVec2 {
    let at = |point: DVec2| dvec3(point.x, f64::from(water.height(point).unwrap()) - depth, point.y);
    let all: Vec<DVec3> = scattered(400, side).map(|point| water.velocity(at(point)).unwrap().as_dvec3()).collect();
    DVec2::new(mean(all.iter().map(|it| it.xz().length_squared())), mean(all.iter().map(|it| it.y * it.y)))
        .map(f64::sqrt)
}

#[test]
fn a_gerstner_waves_orbits_shrink_as_its_exact_solution_says() {
    let wave = Gerstner { wavelength: 60.0, steepness: 0.1, from_deg: Some(270.0), phase_deg: 0.0 };
    let water = open(sea(wind(0.0), Waves { gerstner: vec![wave], ..Waves::default() }));
    let (k, mut worst) = (TAU / 60.0, 0.0_f64);
    let frequency = (9.81 * k).sqrt();
    for (rest, depth) in (0..20).flat_map(|x| [0.5, 3.0, 10.0, 30.0].map(|depth| (f64::from(x) * 3.0, depth))) {
        let ((sin, cos), radius) = ((k * rest - frequency * 3.0).sin_cos(), 0.1 / k * (-k * depth).exp());
        let velocity = water.velocity(dvec3(rest - radius * sin, radius * cos - depth, 0.0)).unwrap();
        worst = worst.max((velocity.as_dvec3() / (radius * frequency)).distance(dvec3(cos, sin, 0.0)));
    }
    println!("Worst error, over the orbital speed: {worst:.4}");
    assert!(worst < 0.005);
}

#[test]
fn a_swell_fades_by_its_own_wavenumber() {
    // Their wavelengths are near the two ends of one cascade's band.
    for period in [4.5, 8.0] {
        let (water, k) = (open(sea(wind(0.0), swell(period))), (TAU / f64::from(period)).powi(2) / 9.81);
        for radians in [0.5, 2.0] {
            let left = rms(&water, radians / k, 3000.0) / rms(&water, 1e-3, 3000.0);
            assert_within(0.012, left.x, (-radians).exp(), "Horizontal motion left");
            assert_within(0.012, left.y, (-radians).exp(), "Vertical motion left");
        }
    }
}

#[test]
fn orbits_flatten_towards_the_bed() {
    let (sea, bed) = (sea(wind(0.0), swell(10.0)), 8.0);
    let ground = ground(Vec2::splat(1600.0), 8.0, |_| -bed as f32);
    let water = baked(sea.clone(), Plan { ground, ocean: Some((0.0, sea)), inland: Vec::new() });
    // Solves ω² = g k tanh kh.
    let k = (0..100).fold(0.1, |k: f64, _| k.midpoint((TAU / 10.0).powi(2) / 9.81 / (k * bed).tanh()));
    for depth in [2.0, 6.0] {
        let left = rms(&water, depth, 1000.0) / rms(&water, 1e-3, 1000.0);
        assert_within(0.001, left.x, (k * (bed - depth)).cosh() / (k * bed).cosh(), "Horizontal motion left");
        assert_within(0.001, left.y, (k * (bed - depth)).sinh() / (k * bed).sinh(), "Vertical motion left");
    }
}

#[test]
fn just_under_the_surface_it_is_the_surfaces_velocity() {
    let sea = sea(Wind::beaufort(6.0), Waves { gerstner: vec![Gerstner::default()], ..swell(10.0) });
    let beach = ground(Vec2::splat(400.0), 2.0, |at| (at.x - 150.0) / 30.0);
    for water in
        [open(sea.clone()), baked(sea.clone(), Plan { ground: beach, ocean: Some((0.0, sea)), inland: vec![] })]
    {
        let pair = |point: DVec2| {
            let surface = water.sample(point)?;
            let under = water.velocity(dvec3(point.x, f64::from(surface.height) - 1e-4, point.y)).unwrap();
            assert_eq!(water.velocity(dvec3(point.x, f64::from(surface.height) + 0.01, point.y)), None);
            Some(DVec2::new(under.distance_squared(surface.velocity).into(), surface.velocity.length_squared().into()))
        };
        let sums: DVec2 = scattered(500, 380.0).filter_map(pair).sum();
        println!("RMS difference, over the RMS speed: {:.4}", (sums.x / sums.y).sqrt());
        assert!((sums.x / sums.y).sqrt() < 0.008);
    }
}

#[test]
fn a_rivers_current_reaches_its_bed() {
    let path = vec![dvec3(-50.0, 0.0, 0.0), dvec3(50.0, 0.0, 0.0)];
    let river = Inland::River(Course { path, width: 12.0, depth: Some(3.0), speed: 2.0, ..Default::default() });
    let water = baked(sea(wind(5.0), Waves::default()), Plan { inland: vec![Arc::new(river)], ..Plan::default() });
    assert!(water.velocity(DVec3::Y * -2.9).unwrap().abs_diff_eq(Vec3::X * 2.0, 0.005));
    assert_eq!([DVec3::Y * -3.1, dvec3(0.0, -1.0, 7.0), DVec3::NAN].map(|point| water.velocity(point)), [None; 3]);
}
