//! The volume that displaces water.

mod ballast;
mod enclosure;
mod patch;
mod resistance;
mod voxels;

use std::f32::consts::PI;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{Mat3, UVec3, Vec3, Vec3Swizzles};

pub(super) use self::patch::Patch;
use self::resistance::{Form, Resistance};
use self::voxels::Voxels;
use super::cell::Cell;
use super::mass::Mass;

/// The volume that displaces water, in its own axes. Share one among all the bodies that have it.
#[derive(Clone, Debug)]
pub struct Shape {
    form: Form,
    min: Vec3,
    size: Vec3,
    volume: f32,
    /// In the order of the patches.
    cells: Vec<Cell>,
    pub(super) patches: Vec<Patch>,
    pub(super) resistance: Resistance,
    /// The outermost points, on which it can stand.
    pub(super) feet: Vec<Vec3>,
    /// The density last asked about and its mass, since ballasting a boat is slow and a fleet shares one shape.
    last_mass: Arc<Mutex<Option<(f32, Mass)>>>,
}

/// Voxels along each side of an ellipsoid or a cylinder. Every count of cells divides it.
const ROUND_VOXELS: u32 = 48;

impl Shape {
    /// A box of this size, m, centred on the origin. `None` unless every side is positive and finite.
    pub fn cuboid(size: Vec3) -> Option<Self> {
        let size = holding_something(size)?;
        // The surface cuts each cell exactly, so more cells only follow the waves better. Two on each axis are needed
        // to damp turning.
        let counts = patch::counts(size).max(UVec3::splat(2));
        let (min, cell) = (-size / 2.0, size / counts.as_vec3());
        let cells = voxels::indices(counts).map(|at| Cell { centre: min + (at.as_vec3() + 0.5) * cell, size: cell });
        let (cells, patches) = patch::group(cells.collect(), (min, size), patch::counts(size));
        Some(Self {
            form: Form::Cuboid,
            min,
            size,
            volume: size.element_product(),
            cells,
            patches,
            resistance: Resistance::new(Form::Cuboid, size, size.yzx() * size.zxy()),
            feet: voxels::indices(UVec3::splat(2)).map(|corner| min + corner.as_vec3() * size).collect(),
            last_mass: Arc::default(),
        })
    }

    /// The ellipsoid that fits a box of this size, m, centred on the origin. `None` as for [`Self::cuboid`].
    pub fn ellipsoid(size: Vec3) -> Option<Self> {
        Self::round(Form::Ellipsoid, size, PI / 6.0, Vec3::length, Vec3::normalize)
    }

    /// The cylinder along Y that fits a box of this size, m, centred on the origin. `None` as for [`Self::cuboid`].
    pub fn cylinder(size: Vec3) -> Option<Self> {
        let rim = |toward: Vec3| toward.with_y(0.0).normalize_or_zero().with_y(toward.y.signum());
        Self::round(Form::Cylinder, size, PI / 4.0, |point| point.xz().length(), rim)
    }

    /// The hull of a mesh with Y up, which need not be watertight. An open boat counts as dry up to its rim, and masts,
    /// sails, rigging and oars are left out. `None` if the triangles hold nothing, or any is not finite.
    pub fn from_triangles(triangles: &[[Vec3; 3]]) -> Option<Self> {
        let voxels = enclosure::hull(triangles)?;
        let size = holding_something(voxels.filled_bounds()?.1)?;
        let along = |length: f32, beam: f32| if length > 1.5 * beam { 12 } else { 6 };
        let cells = voxels.cells(UVec3::new(along(size.x, size.z), 4, along(size.z, size.x)));
        // A boat stays upright, so one layer of patches is enough.
        Self::of_voxels(Form::Boat, &voxels, cells, patch::counts(size.with_y(0.0)), voxels.outermost())
    }

    /// The volume, m³.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// The least corner and the size of the box round the volume, m. A mesh's rigging may reach beyond it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.min, self.size)
    }

    /// Boxes that stand in for the shape, and add up to its volume: from 8 for a small cuboid to 288 for a ship.
    #[doc(hidden)]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The mass at this mean density, kg/m³.
    ///
    /// A primitive is uniform. A mesh is ballasted as a boat: it floats level as it was modelled, and rights itself
    /// unless it is as flat as a raft. That can put its centre of mass below its keel.
    pub fn mass(&self, density: f32) -> Mass {
        let mut last = self.last_mass.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(former, _)| *former != density);
        last.get_or_insert_with(|| (density, self.weigh(density))).1
    }

    fn weigh(&self, density: f32) -> Mass {
        let kg = density * self.volume;
        let (centre, variance) = match self.form {
            Form::Cuboid => (Vec3::ZERO, Mat3::from_diagonal(self.size * self.size / 12.0)),
            Form::Ellipsoid => (Vec3::ZERO, Mat3::from_diagonal(self.size * self.size / 20.0)),
            Form::Cylinder => (Vec3::ZERO, Mat3::from_diagonal(self.size * self.size / Vec3::new(16.0, 12.0, 16.0))),
            Form::Boat => {
                let centre = ballast::centre(self, density);
                (centre, ballast::variance_about(self, centre))
            }
        };
        let trace = variance.x_axis.x + variance.y_axis.y + variance.z_axis.z;
        Mass { kg, centre, inertia: (Mat3::IDENTITY * trace - variance) * kg }
    }

    /// A solid that fills the share `fill` of its box. At a half-size of 1, it holds the points whose `radius` is under
    /// 1, and `outermost` is its furthest point in a direction.
    fn round(form: Form, size: Vec3, fill: f32, radius: fn(Vec3) -> f32, outermost: fn(Vec3) -> Vec3) -> Option<Self> {
        let half = holding_something(size)? / 2.0;
        let is_inside = |at: UVec3| radius((at.as_vec3() + 0.5) / ROUND_VOXELS as f32 * 2.0 - 1.0) < 1.0;
        let voxels = Voxels::from_fn((-half, size), ROUND_VOXELS, is_inside);
        let is_long = size.cmpgt(2.0 * size.yzx().max(size.zxy()));
        let mut cells = voxels.cells(UVec3::select(is_long, UVec3::splat(8), UVec3::splat(4)));
        let correction = (fill * size.element_product() / cells.iter().map(Cell::volume).sum::<f32>()).cbrt();
        cells.iter_mut().for_each(|cell| cell.size *= correction);
        let feet = voxels::directions().map(|toward| outermost(toward) * half).collect();
        Self::of_voxels(form, &voxels, cells, patch::counts(size), feet)
    }

    fn of_voxels(form: Form, voxels: &Voxels, cells: Vec<Cell>, patches: UVec3, mut feet: Vec<Vec3>) -> Option<Self> {
        let (min, size) = voxels.filled_bounds()?;
        let (cells, patches) = patch::group(cells, (min, size), patches);
        feet.sort_by_key(|foot| foot.to_array().map(crate::math::ordered));
        feet.dedup();
        Some(Self {
            form,
            min,
            size,
            volume: cells.iter().map(Cell::volume).sum(),
            cells,
            patches,
            resistance: Resistance::new(form, size, voxels.silhouettes()),
            feet,
            last_mass: Arc::default(),
        })
    }
}

/// The size, if a box of it has a volume that `f32` can hold.
fn holding_something(size: Vec3) -> Option<Vec3> {
    (size.min_element() > 0.0 && size.element_product().is_normal()).then_some(size)
}
