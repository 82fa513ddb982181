//! A solid as a fine grid, and what can be measured from it.

use glam::{DVec3, UVec3, Vec3, Vec3Swizzles};

use crate::floating::cell::Cell;

/// A box cut into the same number of voxels along each side.
pub struct Voxels {
    min: Vec3,
    step: Vec3,
    side: u32,
    is_filled: Vec<bool>,
}

/// Every place in a grid: along X, then Z, and layer by layer up Y.
pub fn indices(counts: UVec3) -> impl Iterator<Item = UVec3> {
    (0..counts.y).flat_map(move |y| (0..counts.z).flat_map(move |z| (0..counts.x).map(move |x| UVec3::new(x, y, z))))
}

/// 98 directions, 27° apart at most, which are not of unit length.
pub fn directions() -> impl Iterator<Item = Vec3> {
    indices(UVec3::splat(5)).map(|at| at.as_vec3() - 2.0).filter(|toward| toward.abs().max_element() == 2.0)
}

impl Voxels {
    pub fn from_fn((min, size): (Vec3, Vec3), side: u32, is_filled: impl Fn(UVec3) -> bool) -> Self {
        let mut voxels = Self { min, step: size / side as f32, side, is_filled: vec![false; side.pow(3) as usize] };
        indices(UVec3::splat(side)).for_each(|at| voxels.set(at, is_filled(at)));
        voxels
    }

    pub fn centre(&self, at: UVec3) -> Vec3 {
        self.min + (at.as_vec3() + 0.5) * self.step
    }

    /// Nothing beyond the grid is filled.
    pub fn is_filled(&self, at: UVec3) -> bool {
        at.max_element() < self.side && self.is_filled[self.index(at)]
    }

    pub fn set(&mut self, at: UVec3, is_filled: bool) {
        let index = self.index(at);
        self.is_filled[index] = is_filled;
    }

    pub fn filled(&self) -> impl Iterator<Item = UVec3> {
        indices(UVec3::splat(self.side)).filter(|&at| self.is_filled[self.index(at)])
    }

    /// How many are filled in each slice across X, Y and Z.
    pub fn slice_counts(&self) -> [Vec<u32>; 3] {
        let mut counts = [(); 3].map(|()| vec![0; self.side as usize]);
        self.filled().for_each(|at| (0..3).for_each(|axis| counts[axis][at[axis] as usize] += 1));
        counts
    }

    /// The least corner and the size of the box from one voxel to another, both included.
    pub fn bounds_of(&self, first: UVec3, last: UVec3) -> (Vec3, Vec3) {
        (self.min + first.as_vec3() * self.step, (last + 1 - first).as_vec3() * self.step)
    }

    /// The box round all that is filled, if anything is.
    pub fn filled_bounds(&self) -> Option<(Vec3, Vec3)> {
        let (first, last) = self.filled().map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(self.bounds_of(first, last))
    }

    /// The area seen along each axis, m².
    pub fn silhouettes(&self) -> Vec3 {
        let mut views = [(); 3].map(|()| vec![false; self.side.pow(2) as usize]);
        self.filled().for_each(|at| {
            for (view, seen) in views.iter_mut().zip([at.yz(), at.zx(), at.xy()]) {
                view[(seen.y * self.side + seen.x) as usize] = true;
            }
        });
        let counts = views.map(|view| view.into_iter().filter(|&is_covered| is_covered).count() as f32);
        Vec3::from(counts) * self.step.yzx() * self.step.zxy()
    }

    /// The furthest corner of the solid in each of the [`directions`].
    pub fn outermost(&self) -> Vec<Vec3> {
        let is_exposed = |at: UVec3, axis| !self.is_filled(at + axis) || !self.is_filled(at.wrapping_sub(axis));
        let corners: Vec<UVec3> =
            self.filled().filter(|&at| UVec3::AXES.into_iter().all(|axis| is_exposed(at, axis))).collect();
        let furthest = |toward: Vec3| {
            let at = corners.iter().max_by_key(|at| at.as_ivec3().dot(toward.as_ivec3()))?;
            Some(self.centre(*at) + toward.clamp(Vec3::NEG_ONE, Vec3::ONE) * self.step / 2.0)
        };
        directions().filter_map(furthest).collect()
    }

    /// Cuts the grid into blocks, and gives each that holds anything a box of the same volume and centroid.
    pub fn cells(&self, counts: UVec3) -> Vec<Cell> {
        let mut sums = vec![(0.0, DVec3::ZERO, DVec3::ZERO); counts.element_product() as usize];
        self.filled().for_each(|at| {
            let block = at * counts / self.side;
            let (count, sum, squares) = &mut sums[((block.y * counts.z + block.z) * counts.x + block.x) as usize];
            (*count, *sum, *squares) = (*count + 1.0, *sum + at.as_dvec3(), *squares + (at * at).as_dvec3());
        });
        let cell = |(count, sum, squares): (f64, DVec3, DVec3)| {
            let mean = sum / count;
            // A row of n voxels has a variance of (n² − 1) / 12. The height is kept, so that layers still meet.
            let sides = (12.0 * (squares / count - mean * mean) + 1.0).map(f64::sqrt);
            let size = (sides * (count / sides.element_product()).sqrt()).with_y(sides.y);
            Cell { centre: self.min + (mean.as_vec3() + 0.5) * self.step, size: size.as_vec3() * self.step }
        };
        sums.into_iter().filter(|(count, ..)| *count > 0.0).map(cell).collect()
    }

    fn index(&self, at: UVec3) -> usize {
        ((at.y * self.side + at.z) * self.side + at.x) as usize
    }
}
