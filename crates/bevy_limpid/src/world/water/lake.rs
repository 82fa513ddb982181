//! Lakes, pools and rivers, as the game describes them.

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{Course, FRESH_WATER, Inland, Optics, Outline, Waves};

/// Still water of any size, at any height.
/// It follows its [`Transform`], whose scale changes its outline but not its waves.
///
/// The wind raises waves on it as far as its own fetch allows. Any field can change while the game runs.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::water::lake"]
#[require(Transform, Visibility)]
pub struct Lake {
    /// The most that it can cover. [`Ground`](crate::Ground) that stands above its level stays dry.
    pub shape: LakeShape,
    /// The height of its still surface above the entity, or above the top of its mesh. `None` fills it until it
    /// would spill over the ground.
    pub level: Option<f32>,
    /// How far down it reaches where no ground stops it sooner, m. Set it for a pool with rooms below.
    pub depth: f32,
    /// Its Gerstner waves, and a limit on its fetch. Its other keys belong to the ocean.
    pub waves: Waves,
    /// Its colour and clarity.
    pub optics: Optics,
    /// The density of its water, kg/m³, which sets how high things float. Fresh by default.
    pub density: f32,
}

/// The shape of a [`Lake`], in its entity's (x, z).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub enum LakeShape {
    /// A circle, a polygon or a basin of the ground.
    Outline(Outline),
    /// What a mesh covers, seen from above. The mesh is not drawn.
    Mesh(Handle<Mesh>),
}

impl Default for Lake {
    /// A circle with a radius of 10 m.
    fn default() -> Self {
        Self::circle(10.0)
    }
}

impl Lake {
    fn new(shape: LakeShape) -> Self {
        let (depth, density) = (Inland::DEFAULT_DEPTH, FRESH_WATER);
        Self { shape, level: Some(0.0), depth, waves: default(), optics: default(), density }
    }

    /// A circle of this radius, m, round the entity and at its height.
    pub fn circle(radius: f32) -> Self {
        Self::new(LakeShape::Outline(Outline::Circle { center: DVec2::ZERO, radius }))
    }

    /// A polygon, at the entity's height.
    pub fn polygon(corners: impl IntoIterator<Item: Into<DVec2>>) -> Self {
        Self::new(LakeShape::Outline(Outline::polygon(corners)))
    }

    /// What a mesh covers, at the height of its top.
    pub fn mesh(mesh: Handle<Mesh>) -> Self {
        Self::new(LakeShape::Mesh(mesh))
    }

    /// The hollow of the ground that the entity is over, filled until it would spill.
    pub fn basin() -> Self {
        Self { level: None, ..Self::new(LakeShape::Outline(Outline::Basin(DVec2::ZERO))) }
    }
}

/// Running water. An end that lies in the ocean, a lake or another river joins it, and a sheer step in its path is a
/// waterfall. It follows its [`Transform`].
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::water::lake"]
#[require(Transform, Visibility)]
pub struct River {
    /// Its path, width, depth and speed.
    pub course: Course,
    /// As for a [`Lake`].
    pub waves: Waves,
    /// Its colour and clarity.
    pub optics: Optics,
    /// As for a [`Lake`].
    pub density: f32,
}

impl Default for River {
    /// It has no water until it is given a path.
    fn default() -> Self {
        Self { course: default(), waves: default(), optics: default(), density: FRESH_WATER }
    }
}

impl River {
    /// Along a smooth curve through `path`, from source to mouth. `width` is in metres, and `speed` in m/s.
    pub fn new(path: impl IntoIterator<Item: Into<DVec3>>, width: f32, speed: f32) -> Self {
        let course = Course { path: path.into_iter().map(Into::into).collect(), width, speed, ..default() };
        Self { course, ..default() }
    }

    /// The same river, ending this far below its surface, m, where no ground stops it sooner.
    #[must_use]
    pub fn with_depth(mut self, depth: f32) -> Self {
        self.course.depth = Some(depth);
        self
    }
}
