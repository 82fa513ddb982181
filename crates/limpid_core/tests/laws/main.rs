//! The sea against published figures, and queries against themselves.

mod breakers;
mod choice;
mod comfort;
mod floating;
mod flow;
mod inland;
mod obstacles;
mod queries;
mod rivers;
mod sea_state;
mod shore;
mod size;
mod velocity;

use limpid_core::glam::DVec2;
use limpid_core::{Sea, SeaState, Waves, Wind};

fn sea(wind: Wind, waves: Waves) -> Sea {
    Sea::new(1, SeaState { wind, waves, comfort: None }).unwrap()
}

fn wind(speed: f32) -> Wind {
    Wind { speed, ..Wind::default() }
}

/// Points spread evenly over a square of the given side (the R2 sequence).
fn scattered(count: usize, side: f64) -> impl Iterator<Item = DVec2> + Clone {
    (0..count).map(move |i| ((DVec2::new(0.754_877_666_2, 0.569_840_291) * i as f64).fract() - 0.5) * side)
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

/// Four standard deviations of the queried height.
fn queried_height(sea: &Sea) -> f64 {
    let surface = sea.at(100.0);
    4.0 * mean(scattered(6000, 9000.0).map(|point| f64::from(surface.height(point)).powi(2))).sqrt()
}

/// The compass bearing that the waves come from: water moves with the waves at their crests.
fn queried_bearing(sea: &Sea) -> f64 {
    let surface = sea.at(7.0);
    let flux: DVec2 = scattered(8000, 9000.0)
        .map(|point| surface.sample(point))
        .map(|water| DVec2::new(water.velocity.x.into(), water.velocity.z.into()) * f64::from(water.height))
        .sum();
    (-flux.x).atan2(flux.y).to_degrees().rem_euclid(360.0)
}

#[track_caller]
fn assert_within(share: f64, measured: f64, expected: f64, what: &str) {
    println!("{what}: {measured:.4} against {expected:.4} ({:+.1}%)", (measured / expected - 1.0) * 100.0);
    assert!((measured / expected - 1.0).abs() <= share, "{what}: {measured} is not within {share} of {expected}");
}
