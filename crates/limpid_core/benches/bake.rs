//! What it takes to bake a terrain and to query its surf: `cargo bench --profile dev --bench bake`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use limpid_core::glam::{UVec2, Vec2, dvec2};
use limpid_core::{Atlas, Heightmap, Inland, Outline, Plan, Sea, SeaState, Swell, Tile, Waters, Waves, Wind};

fn timed<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    println!("{what:<44}{:>8.1} ms", start.elapsed().as_secs_f64() * 1e3);
    result
}

fn main() -> Result<(), limpid_core::OutOfRange> {
    let swell = [(12.0, 240.0), (8.0, 320.0)].map(|(period, from_deg)| Swell {
        period,
        from_deg: Some(from_deg),
        ..Default::default()
    });
    let sea = Sea::new(
        1,
        SeaState {
            wind: Wind::beaufort(4.0),
            waves: Waves { swell: swell.into(), ..Default::default() },
            comfort: None,
        },
    )?;
    for side in [2048, 8192] {
        // A bay with islands, four fifths of it under water, and a crater on the land.
        let height = |at: Vec2| {
            let at = at * 2048.0 / side as f32;
            0.02 * (at.x - 600.0)
                + 9.0 * (at.x / 130.0).sin() * (at.y / 170.0).cos()
                + 40.0 * (-(at.distance(Vec2::X * 800.0) / 60.0 - 2.0).powi(2)).exp()
        };
        let map = Arc::new(Heightmap::from_fn(UVec2::splat(side), Vec2::ONE, height)?);
        let plan = Plan {
            ground: [Tile::from(map)].into_iter().collect(),
            ocean: Some((0.0, sea.clone())),
            inland: Vec::new(),
        };
        let atlas = timed(&format!("{side}²: coast, and surf from three seas"), || Atlas::new(plan.clone()));
        let basin =
            Inland::Lake { outline: Outline::Basin(dvec2(0.39 * f64::from(side), 0.0)), level: None, depth: 100.0 };
        timed(&format!("{side}²: a basin filled to its spill point"), || {
            atlas.revised(Plan { inland: vec![Arc::new(basin)], ..plan })
        });
        let now = Arc::new(Waters::from_atlas(sea.clone(), &atlas)).at(5.0);
        let points = || (0..10_000).map(|index| dvec2(f64::from(index % 100), f64::from(index / 100)) * 3.0);
        timed(&format!("{side}²: 10,000 heights in the shallows"), || {
            points().filter_map(|point| now.height(point)).sum::<f32>()
        });
        timed(&format!("{side}²: 10,000 whole samples there"), || {
            points().filter_map(|point| now.sample(point)).count()
        });
    }
    Ok(())
}
