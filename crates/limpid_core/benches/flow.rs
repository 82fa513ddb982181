//! The cost of flowing water and of rivers.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use limpid_core::glam::{DVec2, UVec2, Vec2, dvec2, dvec3};
use limpid_core::{
    Atlas, Catchment, Course, Edges, Fill, FlowSimulation, Ground, Heightmap, Inland, Plan, Spring, Surroundings, Tile,
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const CELL: f32 = 0.5;

fn ground(samples: UVec2, height: impl Fn(Vec2) -> f32) -> Result<Ground> {
    Ok([Tile::from(Arc::new(Heightmap::from_fn(samples, Vec2::splat(CELL), height)?))].into_iter().collect())
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), work());
    (1e3 * start.elapsed().as_secs_f64(), result)
}

/// Water that is shallow enough to take one step in a tick, with waves on it.
fn step(side: u32) -> Result<()> {
    const TICKS: u64 = 200;
    let corners = [[-1e4, -1e4], [1e4, -1e4], [1e4, 1e4], [-1e4, 1e4]];
    let fills = vec![Fill { outline: corners.map(DVec2::from).into(), level: 1.0 }];
    let catchment = Catchment { edges: Edges::Closed, settled: false, fills, ..Default::default() };
    let bed = ground(UVec2::splat(side), |at| 0.3 * at.x.sin() * at.y.cos())?;
    let mut flow = FlowSimulation::new(catchment, Surroundings::default().with_ground(bed))?;
    flow.pour(DVec2::ZERO, 20.0, 200.0);
    let (ticks, ()) = milliseconds(|| flow.advance_to(TICKS));
    let (map, _) = milliseconds(|| (0..10).for_each(|_| _ = black_box(flow.surface())));
    println!("{side}² wet cells: {:.3} ms a step, and {:.2} ms for the water map", ticks / TICKS as f64, map / 10.0);
    Ok(())
}

fn main() -> Result<()> {
    [64, 256, 512, 1024].into_iter().try_for_each(step)?;

    let middle = |x: f32| 20.0 * (x / 60.0).sin();
    let valley = ground(UVec2::new(2041, 161), |at| {
        ((at.y - middle(at.x)) / 5.0).powi(2) - 0.01 * at.x + 0.25 * (0.3 * at.x).sin() * (0.7 * at.y).cos()
    })?;
    let spring = Spring { position: dvec2(-490.0, middle(-490.0).into()), radius: 3.0, discharge: 10.0 };
    let catchment = Catchment { springs: vec![spring], ..Default::default() };
    let (time, flow) =
        milliseconds(|| FlowSimulation::new(catchment, Surroundings::default().with_ground(valley.clone())));
    println!("Settling 1 km of flow from a spring: {time:.0} ms; steady: {}", flow?.is_steady());

    let path =
        (-25..=25).map(|it| 20.0 * it as f32).map(|x| dvec3(x.into(), (0.7 - 0.01 * x).into(), middle(x).into()));
    let river = Inland::River(Course { path: path.collect(), width: 8.0, speed: 1.8, ..Default::default() });
    let (time, _) = milliseconds(|| Atlas::new(Plan { ground: valley, ocean: None, inland: vec![Arc::new(river)] }));
    println!("Baking 1 km of river along a path: {time:.0} ms");
    Ok(())
}
