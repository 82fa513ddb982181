//! Ground from triangles.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Heightmap, Region, Tile};

/// A mesh gets this many samples along a side for each triangle that would fit there, within these bounds.
const SAMPLES_PER_TRIANGLE: f64 = 3.0;
const SAMPLES: std::ops::RangeInclusive<f64> = 128.0..=2048.0;

impl Tile {
    /// The highest surface of triangles in the world, as seen from above. `None` if they cover nothing.
    pub fn from_triangles(triangles: &[[DVec3; 3]]) -> Option<Self> {
        let sound = || triangles.iter().filter(|corners| corners.iter().all(|corner| corner.is_finite()));
        let region = Region::of(sound().flatten().map(|corner| corner.xz()));
        let along = (SAMPLES_PER_TRIANGLE * (triangles.len() as f64).sqrt()).clamp(*SAMPLES.start(), *SAMPLES.end());
        let steps = (region.size() / region.size().max_element() * along).ceil().max(DVec2::ONE);
        let (cell, samples) = (region.size() / steps, steps.as_uvec2() + 1);

        let mut heights = vec![f32::NAN; samples.element_product() as usize];
        for corners in sound() {
            let [a, b, c] = corners.map(|corner| (corner.xz() - region.min) / cell);
            let area = (b - a).perp_dot(c - a);
            let Region { min, max } = Region::of([a, b, c]).grown(1e-6);
            let (first, last) = (min.ceil().as_uvec2(), max.as_uvec2().min(samples - 1));
            for (row, column) in (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| (row, column)))
            {
                let at = DVec2::new(column.into(), row.into());
                let weights =
                    DVec3::new((b - at).perp_dot(c - at), (c - at).perp_dot(a - at), (a - at).perp_dot(b - at)) / area;
                if area.abs() > 1e-9 && weights.min_element() > -1e-6 {
                    let height = &mut heights[(row * samples.x + column) as usize];
                    *height = height.max(weights.dot(corners.map(|corner| corner.y).into()) as f32);
                }
            }
        }
        let map = Heightmap::new(samples, cell.as_vec2(), heights).ok()?;
        Some(Self { map: Arc::new(map), center: region.min.midpoint(region.max), lift: 0.0 })
    }
}
