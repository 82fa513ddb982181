//! The faces of breaking waves, and the water in them.

use std::f32::consts::TAU;
use std::sync::Arc;

use limpid_core::glam::{Vec2, dvec2};
use limpid_core::{Gerstner, Waters, Waves, Wind};

use crate::shore::{coast, ground};

/// A 2 m, 10 s wave on a beach of 1 in `run`, whose shoreline is at x = 300.
fn beach(run: f32, plunge: f32) -> Arc<Waters> {
    let wave = Gerstner { wavelength: 156.0, steepness: TAU / 156.0, from_deg: Some(270.0), phase_deg: 0.0 };
    let ground = ground(Vec2::new(700.0, 100.0), 1.0, |at| ((at.x - 300.0) / run).max(-20.0));
    coast(ground, Wind::beaufort(0.0), Waves { gerstner: vec![wave], plunge, ..Default::default() })
}

/// The greatest of a measure of the normal's x, the speed and the depth, over a period and depths of 0.6 to 6 m.
fn most(beach: &Arc<Waters>, run: f32, measure: impl Fn(f32, f32, f32) -> f32) -> f32 {
    let at_time = |step: u32| {
        let now = beach.at(0.137 * f64::from(step));
        let at_depth = |depth: f32| {
            let water = now.sample(dvec2((300.0 - run * depth).into(), 0.0)).unwrap();
            measure(water.normal.x / water.normal.y, water.velocity.length(), depth)
        };
        (0..540).map(|index| at_depth(0.6 + 0.01 * index as f32)).fold(0.0, f32::max)
    };
    (0..73).map(at_time).fold(0.0, f32::max)
}

#[test]
fn water_in_a_breaker_keeps_up_with_the_wave_and_is_little_faster() {
    for run in [8.0, 15.0, 80.0] {
        let fastest = most(&beach(run, Waves::default().plunge), run, |_, speed, depth| speed / (9.81 * depth).sqrt());
        println!("the water's greatest speed over √(gh), on 1:{run}: {fastest:.2}");
        assert!((0.85..=1.3).contains(&fastest));
    }
}

#[test]
fn a_face_stands_up_on_a_steep_bed_and_plunge_pushes_it_either_way() {
    let steepest = |run: f32, plunge: f32| {
        let slope = most(&beach(run, plunge), run, |slope, _, depth| slope * f32::from(depth > 2.2));
        println!("the steepest face on 1:{run} with a plunge of {plunge}: {slope:.2}");
        slope
    };
    let natural = Waves::default().plunge;
    let (plunging, spilling) = (steepest(15.0, natural), steepest(80.0, natural));
    assert!(plunging > 1.0 && spilling < 0.7 * plunging);
    assert!(steepest(15.0, 0.0) < 0.7 * plunging && steepest(80.0, 4.0) > 1.0);
}
