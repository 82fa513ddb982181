//! What it takes to bake a terrain and to query its surf: `cargo bench --profile dev --bench bake`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use limpid_core::glam::{UVec2, Vec2, dvec2};
use limpid_core::internal::Refinement;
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
    // Tiles along a side, and the cell, m.
    for (tiles, cell) in [(8, 1.0), (16, 2.0), (30, 4.0)] {
        tiled_coast(&sea, tiles, cell)?;
    }
    Ok(())
}

/// A figure of this process from Linux, MiB.
fn memory(key: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(
        status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse::<f64>().ok()?
            / 1024.0,
    )
}

/// A coast with bays and islands, in tiles of 256 cells. One tile on the shore then changes.
fn tiled_coast(sea: &Sea, across: u32, cell: f32) -> Result<(), limpid_core::OutOfRange> {
    let side = 256.0 * cell;
    let tile = |index: u32, bank: f32| {
        let center = (UVec2::new(index % across, index / across).as_vec2() - 0.5 * (across - 1) as f32) * side;
        let height = |within: Vec2| {
            let at = center + within;
            let inland = at.x + 900.0 * (at.y / 1700.0).sin() + 120.0 * (at.y / 230.0).sin();
            let hills = 9.0 * (at.x / 130.0).sin() * (at.y / 170.0).cos();
            (0.02 * inland + hills).clamp(-80.0, 60.0) + bank * (1.0 - 2.5 * within.length() / side).max(0.0)
        };
        let map = Heightmap::from_fn(UVec2::splat(257), Vec2::splat(cell), height)?;
        Ok(Tile { map: Arc::new(map), center: center.as_dvec2(), lift: 0.0 })
    };
    let mut tiles: Vec<Tile> = (0..across * across).map(|index| tile(index, 0.0)).collect::<Result<_, _>>()?;
    let plan = |tiles: &[Tile]| Plan {
        ground: tiles.iter().cloned().collect(),
        ocean: Some((0.0, sea.clone())),
        inland: Vec::new(),
    };
    let name = format!("{:.0} km in tiles", across as f32 * side / 1024.0);
    // Linux then counts the peak afresh.
    let before = std::fs::write("/proc/self/clear_refs", "5").ok().and(memory("VmRSS:"));
    timed(&format!("{name}: the first surf"), || {
        Atlas::default().without_surf(plan(&tiles)).surf(0.0, sea, Refinement::Rough)
    });
    let atlas = timed(&format!("{name}: the whole surf"), || Atlas::new(plan(&tiles)));
    let peak = memory("VmHWM:");
    let changed = across * (across / 2) + across / 2 - 1;
    tiles[changed as usize] = tile(changed, 3.0)?;
    timed(&format!("{name}: a changed tile's shore"), || atlas.without_surf(plan(&tiles)));
    timed(&format!("{name}: that, and its surf"), || atlas.revised(plan(&tiles)));
    if let Some(((before, peak), last)) = before.zip(peak).zip(memory("VmHWM:")) {
        println!(
            "{name}: at most {:.0} MiB more than the heights, or {:.0} in the change",
            peak - before,
            last - before
        );
    }
    Ok(())
}
