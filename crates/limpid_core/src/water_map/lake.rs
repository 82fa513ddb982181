//! Bakes the water map of a lake or a pool.

use glam::{DVec2, UVec2};

use super::{Grid, NoWater, WaterMap, flood};
use crate::{Ground, Outline, Region};

/// The most cells along a side.
const MOST_CELLS: f64 = 2048.0;
/// A basin's map includes its shore up to this far above its level, m.
const HIGHEST_SHORE: f32 = 1.0;
/// Water that is filled to its rim stops this far short of it, m, so that it does not hang over.
const FREEBOARD: f32 = 0.01;
/// Cells of this size, m, take about 3 cm off a corner.
const CORNER_CELL: f64 = 0.1;
/// Distances from an outline are kept up to this many cells.
pub(super) const NEAR_CELLS: f64 = 3.0;

impl Outline {
    /// All that it could cover.
    pub(crate) fn region(&self) -> Region {
        match self {
            Self::Circle { center, radius } => Region::around(*center, DVec2::splat((*radius).into())),
            Self::Edges(edges) => Region::of(edges.iter().flatten().copied()),
            Self::Basin(_) => Region::EVERYWHERE,
        }
    }
}

impl WaterMap {
    /// With no `level` it is filled to its rim; with no ground either, the level is 0.
    pub(crate) fn of_lake(outline: &Outline, level: Option<f32>, depth: f32, ground: &Ground) -> Result<Self, NoWater> {
        let (grid, edges): (Grid, Vec<f32>) = match outline {
            Outline::Basin(point) => return Self::of_basin(*point, level, depth, ground),
            Outline::Circle { center, radius } => {
                let grid = padded_grid(outline.region(), 64.0, ground);
                (grid, grid.all().map(|node| radius - grid.position(node).distance(*center) as f32).collect())
            }
            Outline::Edges(edges) => {
                let grid = polygon_grid(outline.region(), ground);
                (grid, distances_inside(grid, edges, NEAR_CELLS * grid.cell))
            }
        };
        let heights = grid.heights(ground);
        let inside = || (0..grid.count()).filter(|&index| edges[index] > 0.0);
        if inside().next().is_none() {
            return Err(NoWater::NoArea);
        }
        let rim = inside().filter(|&index| grid.around(index).into_iter().flatten().any(|next| edges[next] <= 0.0));
        let lowest_rim = rim.map(|index| heights[index] - FREEBOARD).fold(f32::NAN, f32::min);
        let filled = level.unwrap_or(if lowest_rim.is_nan() { 0.0 } else { lowest_rim });
        if inside().all(|index| heights[index] >= filled) {
            let lowest = inside().map(|index| heights[index]).reduce(f32::min);
            return Err(level.and(lowest).map_or(NoWater::NoHollow, NoWater::UnderGround));
        }
        let beds: Vec<f32> = heights.iter().map(|height| (height - filled).max(-depth)).collect();
        Ok(Self::still(filled, grid, &edges, &beds))
    }

    fn of_basin(point: DVec2, level: Option<f32>, depth: f32, ground: &Ground) -> Result<Self, NoWater> {
        let (whole, _) = ground.region().zip(ground.height_at(point)).ok_or(NoWater::NoGround)?;
        // Most basins are small, so the search starts near the point and widens until the water is held.
        let mut reach = 32.0 * ground.lattice().map_or(1.0, |(_, cell)| cell);
        loop {
            let near = Region::around(point, DVec2::splat(reach));
            let region = Region { min: near.min.max(whole.min), max: near.max.min(whole.max) };
            let grid = Grid::over(region, 16.0..=MOST_CELLS, ground);
            let (heights, source) = (grid.heights(ground), grid.nearest(point));
            // A rim found near by might lie inside a greater hollow, so only the whole ground can give the level.
            if level.is_some() || region == whole {
                let filled = level.unwrap_or_else(|| flood::spill_level(grid, &heights, source) - FREEBOARD);
                if heights[source] >= filled || heights[source].is_nan() {
                    return Err(level.map_or(NoWater::NoHollow, |_| NoWater::UnderGround(heights[source])));
                }
                if level.is_none() {
                    return Self::of_basin(point, Some(filled), depth, ground);
                }
                let bed =
                    |height: &f32| if height.is_nan() { 2.0 * HIGHEST_SHORE } else { (height - filled).max(-depth) };
                let beds: Vec<f32> = heights.iter().map(bed).collect();
                let edges = flood::edges_from(grid, &beds, source, HIGHEST_SHORE);
                if region == whole || grid.border().all(|index| edges[index] < 0.0 || beds[index] > 0.0) {
                    return Ok(Self::still(filled, grid, &edges, &beds));
                }
            }
            reach *= 2.0;
        }
    }
}

/// Over a region and a margin round it, with at least `fewest` cells along its longer side.
fn padded_grid(region: Region, fewest: f64, ground: &Ground) -> Grid {
    Grid::over(region.grown(6.0 * region.size().max_element() / fewest), fewest..=MOST_CELLS, ground)
}

/// Fine enough for corners.
pub(super) fn polygon_grid(region: Region, ground: &Ground) -> Grid {
    padded_grid(region, (region.size().max_element() / CORNER_CELL).clamp(64.0, 256.0), ground)
}

/// Each node's distance inside the nearest edge, m, up to `near`. A node is inside if the edges wind round it.
pub(crate) fn distances_inside(grid: Grid, edges: &[[DVec2; 2]], near: f64) -> Vec<f32> {
    let mut distances = vec![near as f32; grid.count()];
    let mut crossings = vec![0_i32; grid.count()];
    for &[from, to] in edges {
        let pieces = (from.distance(to) / near).ceil().max(1.0);
        for piece in 0..pieces as u32 {
            let middle = from.lerp(to, (f64::from(piece) + 0.5) / pieces);
            for node in grid.within(Region::around(middle, DVec2::splat(1.5 * near))) {
                let offset = grid.position(node) - from;
                let along = (offset.dot(to - from) / from.distance_squared(to).max(1e-18)).clamp(0.0, 1.0);
                let distance = &mut distances[grid.index(node)];
                *distance = distance.min(offset.distance((to - from) * along) as f32);
            }
        }
        let [a, b] = [from, to].map(|end| (end - grid.origin) / grid.cell);
        for row in a.y.min(b.y).ceil() as u32..a.y.max(b.y).ceil() as u32 {
            let column = a.x + (b.x - a.x) * (f64::from(row) - a.y) / (b.y - a.y);
            crossings[grid.index(UVec2::new(column.ceil() as u32, row))] += if b.y > a.y { 1 } else { -1 };
        }
    }
    let mut winding = 0;
    for (distance, crossed) in distances.iter_mut().zip(crossings) {
        winding += crossed;
        *distance *= if winding == 0 { -1.0 } else { 1.0 };
    }
    distances
}
