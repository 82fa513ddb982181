//! What the CPU's share costs, on one core: `cargo bench --profile dev --bench queries`.

use std::hint::black_box;
use std::time::Instant;

use limpid_core::glam::{DVec2, DVec3};
use limpid_core::{OutOfRange, Sea, SeaState, Wind};

const RUNS: u32 = 51;

fn report(name: &str, mut work: impl FnMut(f64)) {
    let time = |run: u32| {
        let start = Instant::now();
        work(run.into());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(time).collect();
    times.sort();
    println!("{name:<44}{:>8.2} ms", times[times.len() / 2].as_secs_f64() * 1e3);
}

fn main() -> Result<(), OutOfRange> {
    let state = SeaState { wind: Wind::beaufort(8.0), ..Default::default() };
    let sea = Sea::new(1, state.clone())?;
    let surface = sea.at(0.0);
    let points: Vec<DVec2> = (0..10_000).map(|i| DVec2::new(f64::from(i % 100), f64::from(i / 100)) * 1.7).collect();

    report("A new sea state", |_| _ = black_box(Sea::new(1, state.clone())));
    report("The first height of a moment", |seconds| _ = black_box(sea.at(seconds).height(DVec2::ZERO)));
    report("The first normal and velocity of a moment", |seconds| _ = black_box(sea.at(seconds).sample(DVec2::ZERO)));
    report("10,000 heights", |_| points.iter().for_each(|&at| _ = black_box(surface.height(at))));
    report("10,000 with normal and velocity", |_| points.iter().for_each(|&at| _ = black_box(surface.sample(at))));
    report("100 rays, 20° below level", |_| {
        let direction = DVec3::new(0.94, -0.342, 0.0).normalize();
        points[..100].iter().for_each(|at| _ = black_box(surface.cast_ray(DVec3::new(0.0, 9.0, at.x), direction, 1e3)));
    });
    Ok(())
}
