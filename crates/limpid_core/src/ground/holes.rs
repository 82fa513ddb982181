//! Ground for the samples that have none, by pull-push (Gortler et al. 1996, "The Lumigraph").

use super::Heightmap;

/// Sweeps of relaxation at each level. Pull-push alone leaves a step at the rim of a hole in a slope.
const SWEEPS: usize = 8;

impl Heightmap {
    /// Fills each NaN sample smoothly from its surroundings, in linear time, and records it for
    /// [`is_guessed_at`](Self::is_guessed_at). Other samples keep their heights. A map with no ground stays so.
    pub(crate) fn fill_holes(&mut self) {
        let is_hole = |height: &f32| height.is_nan();
        if !self.heights.iter().any(is_hole) || self.heights.iter().all(is_hole) {
            return;
        }
        let columns = self.samples().x as usize;
        self.is_guessed = fill(&mut self.heights, columns);
    }
}

/// Fills a level that has some ground, and tells where its holes were.
fn fill(heights: &mut [f32], columns: usize) -> Vec<bool> {
    let is_hole: Vec<bool> = heights.iter().map(|height| height.is_nan()).collect();
    if is_hole.contains(&true) {
        let mut coarse = pull(heights, columns);
        fill(&mut coarse, columns.div_ceil(2));
        push(&coarse, heights, columns);
        for _ in 0..SWEEPS {
            relax(heights, &is_hole, columns);
        }
    }
    is_hole
}

/// The mean of the ground in each block of 2 × 2 samples, or NaN where it has none.
fn pull(heights: &[f32], columns: usize) -> Vec<f32> {
    let mut coarse = Vec::new();
    for two_rows in heights.chunks(2 * columns) {
        coarse.extend((0..columns).step_by(2).map(|left| {
            let block = two_rows.chunks(columns).flat_map(|row| &row[left..columns.min(left + 2)]);
            let ground = block.filter(|height| !height.is_nan());
            let (sum, count) = ground.fold((0.0, 0.0), |(sum, count), height| (sum + height, count + 1.0));
            sum / count
        }));
    }
    coarse
}

/// Gives each hole the bilinear interpolation of the coarser level.
fn push(coarse: &[f32], heights: &mut [f32], columns: usize) {
    let coarse_columns = columns.div_ceil(2);
    let coarse_rows = coarse.len() / coarse_columns;
    // A sample lies a quarter of the way from the middle of its block to that of the next on its side.
    let blocks = |index: usize, count: usize| (index / 2, (index / 2 + 2 * (index % 2)).clamp(1, count) - 1);
    let mix = |near: f32, far: f32| near + 0.25 * (far - near);
    for (z, row) in heights.chunks_mut(columns).enumerate() {
        let (near_row, far_row) = blocks(z, coarse_rows);
        for (x, height) in row.iter_mut().enumerate().filter(|(_, height)| height.is_nan()) {
            let (near, far) = blocks(x, coarse_columns);
            let along = |row: usize| mix(coarse[row * coarse_columns + near], coarse[row * coarse_columns + far]);
            *height = mix(along(near_row), along(far_row));
        }
    }
}

/// Moves each hole to the mean of its four neighbours: a red-black Gauss-Seidel sweep of Laplace's equation.
fn relax(heights: &mut [f32], is_hole: &[bool], columns: usize) {
    let rows = heights.len() / columns;
    for parity in 0..2 {
        for z in 0..rows {
            let [north, row, south] = [z.saturating_sub(1), z, (z + 1).min(rows - 1)].map(|z| z * columns);
            for x in ((z + parity) % 2..columns).step_by(2).filter(|x| is_hole[row + x]) {
                let along = heights[row + x.saturating_sub(1)] + heights[row + (x + 1).min(columns - 1)];
                heights[row + x] = 0.25 * (along + (heights[north + x] + heights[south + x]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, UVec2, Vec2};

    use super::*;

    fn map(height: impl Fn(Vec2) -> f32) -> Heightmap {
        Heightmap::from_fn(UVec2::new(131, 97), Vec2::ONE, height).unwrap()
    }

    #[test]
    fn a_hole_in_a_slope_takes_the_slope() {
        let slope = |at: Vec2| 0.5 * at.x - 0.25 * at.y;
        let mut filled = map(|at| if at.distance(Vec2::new(7.0, 3.0)) < 25.0 { f32::NAN } else { slope(at) });
        filled.fill_holes();
        for (index, (found, expected)) in filled.heights().iter().zip(map(slope).heights()).enumerate() {
            // The slope rises 28 m across the hole.
            let tolerance = if filled.is_guessed[index] { 0.6 } else { 0.0 };
            assert!((found - expected).abs() <= tolerance, "{found} for {expected}");
        }
        filled.fill_holes();
        assert!(filled.is_guessed_at(DVec2::ZERO) && !filled.is_guessed_at(DVec2::new(40.0, 0.0)));
    }

    #[test]
    fn one_sample_fills_a_map_and_none_leaves_it_empty() {
        let mut corner = map(|at| if at == Vec2::new(65.0, 48.0) { 3.0 } else { f32::NAN });
        corner.fill_holes();
        assert!(corner.heights().iter().all(|&height| height == 3.0));

        let mut empty = map(|_| f32::NAN);
        empty.fill_holes();
        assert!(empty.height_at(DVec2::ZERO).is_none() && !empty.is_guessed_at(DVec2::ZERO));
    }
}
