//! What the CPU's share costs, on one core: `cargo bench --profile dev --bench queries`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use limpid_core::glam::{DVec2, DVec3, Vec2, dvec2, uvec2};
use limpid_core::{Atlas, Ground, Heightmap, Plan, Sea, SeaState, Swell, Tile, Waters, Waves, Wind};

const RUNS: u32 = 301;
const POINTS: u32 = 10_000;

/// Prints the fastest run, which other programs disturbed least, and the median. `work` is given a new time each run.
fn report<T>(name: &str, mut work: impl FnMut(f64) -> T) {
    let time = |run: u32| {
        let start = Instant::now();
        black_box(work(run.into()));
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..RUNS).map(time).collect();
    times.sort_by(f64::total_cmp);
    println!("  {name:<50}{:>8.2}{:>8.2}", times[0], times[times.len() / 2]);
}

fn heading(name: &str) {
    println!("{name:<52}{:>8}{:>8}  ms", "least", "median");
}

/// Spread evenly over a rectangle, with no two in a row near each other (the R2 sequence).
fn scattered(min: DVec2, max: DVec2) -> Vec<DVec2> {
    (0..POINTS).map(|i| min + (dvec2(0.754_877_666_2, 0.569_840_291) * f64::from(i)).fract() * (max - min)).collect()
}

fn waters(state: SeaState, ground: Ground) -> Arc<Waters> {
    let sea = Sea::new(1, state).expect("the sea state is valid");
    Arc::new(Waters::from_atlas(sea.clone(), &Atlas::new(Plan { ground, ocean: Some((0.0, sea)), inland: vec![] })))
}

/// 1,200 by 800 m. It rises at 1 in 50 to a shoreline that winds about x = 500.
fn beach() -> Ground {
    let height = |at: Vec2| (at.x - 500.0 + 20.0 * (at.y / 60.0).sin()) / 50.0;
    let map = Heightmap::from_fn(uvec2(601, 401), Vec2::splat(2.0), height).expect("the heights are finite");
    [Tile::from(Arc::new(map))].into_iter().collect()
}

fn set_up(waters: &Arc<Waters>) {
    report("The first height of a moment", |seconds| waters.at(seconds).height(DVec2::ZERO));
    report("The first normal and velocity of a moment", |seconds| waters.at(seconds).sample(DVec2::ZERO));
}

fn queries(name: &str, waters: &Arc<Waters>, points: &[DVec2]) {
    heading(name);
    let now = waters.at(7.0);
    report("10,000 heights", |_| now.heights(points));
    report("10,000 with normal and velocity", |_| now.samples(points));
    report("10,000 heights of a new moment", |seconds| waters.at(seconds).heights(points));
    report("10,000 with normal and velocity of a new moment", |seconds| waters.at(seconds).samples(points));
    report("1,000 heights, one by one", |_| points[..1000].iter().filter_map(|&at| now.height(at)).sum::<f32>());
    report("1,000 with normal and velocity, one by one", |_| {
        points[..1000].iter().for_each(|&at| _ = black_box(now.sample(at)));
    });
    report("100 velocities, 1 m under the still level", |_| {
        points[..100].iter().filter_map(|at| now.velocity(DVec3::new(at.x, -1.0, at.y))).count()
    });
}

fn main() {
    let gale = SeaState { wind: Wind::beaufort(8.0), ..Default::default() };
    let open = waters(gale.clone(), Ground::default());
    let lattice: Vec<DVec2> = (0..POINTS).map(|i| dvec2(f64::from(i % 100), f64::from(i / 100)) * 1.7).collect();
    heading("Open sea, force 8");
    report("A new sea state", |_| Sea::new(1, gale.clone()));
    let state = |force: f64| SeaState { wind: Wind::beaufort(force as f32), ..Default::default() };
    report("A new sea state, from force 1 to 7", |run| Sea::new(1, state(1.0 + run / 50.0)));
    let former: Vec<Sea> = (0..12).flat_map(|index| Sea::new(1, state(f64::from(index) / 2.0))).collect();
    report("A change from a mixture of 12, and its first height", |seconds| {
        open.sea().reached_from(former.iter().map(|sea| (sea, 1.0 / 12.0)), 0.0, 4.0).at(seconds).height(DVec2::ZERO)
    });
    set_up(&open);
    let (surface, direction) = (open.sea().at(0.0), DVec3::new(0.94, -0.342, 0.0));
    report("100 rays, 20° below level", |_| {
        lattice[..100].iter().filter_map(|at| surface.cast_ray(DVec3::new(0.0, 9.0, at.x), direction, 1e3)).count()
    });
    queries("Open sea, a lattice 170 m wide", &open, &lattice);
    queries("Open sea, scattered over 10 km", &open, &scattered(DVec2::splat(-5e3), DVec2::splat(5e3)));

    let swell = Swell { height: 1.5, period: 11.0, from_deg: Some(240.0), ..Default::default() };
    let waves = Waves { swell: vec![swell], ..Default::default() };
    let coast = waters(SeaState { wind: Wind::beaufort(5.0).coming_from(290.0), waves, comfort: None }, beach());
    heading("Beach, force 5 and 1.5 m of swell");
    set_up(&coast);
    queries("Beach, scattered over all its water", &coast, &scattered(dvec2(-600.0, -400.0), dvec2(500.0, 400.0)));
    queries("Beach, scattered over the surf zone", &coast, &scattered(dvec2(320.0, -400.0), dvec2(480.0, 400.0)));
}
