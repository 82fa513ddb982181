//! Water that runs over the ground by itself.

#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;
use glam::{DAffine2, DVec2};

use super::OutOfRange;
use crate::Region;

/// An area of ground over which water flows, and where that water comes from. Places are (x, z), m.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
pub struct Catchment {
    /// The middle of the area.
    pub center: DVec2,
    /// Its width along x and z, m. `None` is all the ground.
    pub size: Option<DVec2>,
    /// The side of the solver's cells, m. `None` is that of the largest piece of ground.
    pub cell: Option<f32>,
    /// The bed's roughness, as Manning's n: about 0.03 for gravel and 0.05 for boulders. 0 is none.
    pub manning: f32,
    /// What water does where the area or the ground ends.
    pub edges: Edges,
    /// Whether it starts steady. Otherwise it starts from `fills` alone.
    pub settled: bool,
    /// Where water comes in, or drains.
    pub springs: Vec<Spring>,
    /// Water that stands there at the start.
    pub fills: Vec<Fill>,
}

/// What flowing water does at the edges of its [`Catchment`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
pub enum Edges {
    /// It leaves.
    #[default]
    Open,
    /// It is held in, as by a wall.
    Closed,
}
crate::choices!(Edges { "open" => Self::Open, "closed" => Self::Closed });

/// A source of flowing water, or a drain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
pub struct Spring {
    /// Its middle.
    pub position: DVec2,
    /// Metres. It is widened if water would well up in it faster than 2 m/s.
    pub radius: f32,
    /// M³/s. A negative one drains, as much as reaches it.
    pub discharge: f32,
}

/// Still water within a polygon.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
pub struct Fill {
    /// The polygon's corners.
    pub outline: Vec<DVec2>,
    /// The height of its surface, m.
    pub level: f32,
}

impl Default for Catchment {
    /// All the ground, with no water.
    fn default() -> Self {
        let (center, size, cell, edges, springs, fills) = Default::default();
        Self { center, size, cell, manning: 0.03, edges, settled: true, springs, fills }
    }
}

impl Default for Spring {
    fn default() -> Self {
        Self { position: DVec2::ZERO, radius: 1.0, discharge: 1.0 }
    }
}

fn check_place(field: &'static str, place: DVec2) -> Result<(), OutOfRange> {
    OutOfRange::check(field, place.abs().element_sum() as f32, 0.0..=2e9)
}

impl Spring {
    /// Half the Amazon's discharge, m³/s.
    pub const GREATEST_DISCHARGE: f32 = 1e5;

    /// Checks that every value is finite and within its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        check_place("position", self.position)?;
        OutOfRange::check("radius", self.radius, 0.0..=1e3)?;
        OutOfRange::check("discharge", self.discharge, -Self::GREATEST_DISCHARGE..=Self::GREATEST_DISCHARGE)
    }
}

impl Catchment {
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        check_place("center", self.center)?;
        self.size
            .iter()
            .flat_map(DVec2::to_array)
            .try_for_each(|it| OutOfRange::check("size", it as f32, 0.01..=1e6))?;
        self.cell.map_or(Ok(()), |cell| OutOfRange::check("cell", cell, 0.005..=1e3))?;
        OutOfRange::check("manning", self.manning, 0.0..=1.0)?;
        OutOfRange::check("spring count", self.springs.len() as f32, 0.0..=1e4)?;
        OutOfRange::check("fill count", self.fills.len() as f32, 0.0..=1e4)?;
        self.springs.iter().try_for_each(Spring::validate)?;
        self.fills.iter().try_for_each(|fill| {
            OutOfRange::check("level", fill.level, -1e5..=1e5)?;
            OutOfRange::check("outline count", fill.outline.len() as f32, 3.0..=1e4)?;
            fill.outline.iter().try_for_each(|corner| check_place("outline", *corner))
        })
    }

    /// All that it could cover.
    pub fn region(&self) -> Region {
        self.size.map_or(Region::EVERYWHERE, |size| Region::around(self.center, size / 2.0))
    }

    /// Moved, turned and scaled, and raised by `lift`, m. The area stays square to the axes, and grows to hold itself.
    #[must_use]
    pub fn transformed(&self, transform: DAffine2, lift: f32) -> Self {
        let moved = |point: DVec2| transform.transform_point2(point);
        let fill =
            |fill: &Fill| Fill { outline: fill.outline.iter().copied().map(moved).collect(), level: fill.level + lift };
        Self {
            center: moved(self.center),
            size: self.size.map(|size| transform.matrix2.abs() * size),
            springs: self.springs.iter().map(|it| Spring { position: moved(it.position), ..*it }).collect(),
            fills: self.fills.iter().map(fill).collect(),
            ..*self
        }
    }

    /// Whether a simulation of one can go on as the other. Its springs, roughness and edges can change as it runs.
    pub fn has_start_of(&self, other: &Self) -> bool {
        (self.region(), self.cell, self.settled, &self.fills)
            == (other.region(), other.cell, other.settled, &other.fills)
    }
}
