//! A scene's water.

use std::sync::Arc;

use bevy::math::{DVec2, DVec3, UVec2, Vec3Swizzles};
use limpid_core::look::{Overrides, Stylized};
use limpid_core::{
    Atlas, Body, Ground, Heightmap, Inland, Optics, OutOfRange, Painting, Plan, Playback, Region, Sea, SeaState, Tile,
    Waters, Waves,
};

use super::{Object, Scene};

/// Water out to the horizon.
#[derive(Clone, Debug, PartialEq)]
pub struct Ocean {
    /// The height of still water.
    pub level: f32,
    /// Picks the random waves.
    pub seed: u64,
    /// The scene's wind and this body's waves.
    pub state: SeaState,
    /// The medium.
    pub optics: Optics,
    /// kg/m³.
    pub density: f32,
    /// How it is shaded.
    pub look: Look,
}

/// What [`WaterLook`](bevy_limpid::WaterLook) holds, with its maps decoded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// Adjustments to the physical look.
    pub overrides: Overrides,
    /// The painted look.
    pub stylized: Option<Stylized>,
    /// The painted look's normal map.
    pub normal_map: Option<Painting>,
    /// The painted look's caustic map.
    pub caustic_map: Option<Painting>,
}

/// A lake, a pool, a river or a flow.
#[derive(Clone, Debug, PartialEq)]
pub struct InlandWater {
    /// Its shape. A lake's level has been found, if the file gave none.
    pub body: Arc<Inland>,
    /// All that it can cover.
    pub region: Region,
    /// Its own waves.
    pub waves: Waves,
    /// The medium.
    pub optics: Optics,
    /// kg/m³.
    pub density: f32,
    /// How it is shaded.
    pub look: Look,
}

impl Scene {
    /// The look of each body, the ocean's first.
    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        self.ocean.iter().map(|ocean| &ocean.look).chain(self.inland.iter().map(|water| &water.look))
    }

    /// Whether the two have the same heightmap, or none.
    pub(crate) fn has_terrain_of(&self, other: &Self) -> bool {
        self.terrain.as_ref().map(|it| (&it.recipe, &it.carved))
            == other.terrain.as_ref().map(|it| (&it.recipe, &it.carved))
    }

    /// Whether the two have the same [`Self::ground`].
    pub(crate) fn has_ground_of(&self, other: &Self) -> bool {
        self.has_terrain_of(other)
            && self.shore_patches == other.shore_patches
            && self.ground_boxes().eq(other.ground_boxes())
    }

    fn ground_boxes(&self) -> impl Iterator<Item = Vec<[DVec3; 3]>> {
        self.objects.iter().filter(|object| object.is_ground).map(Object::box_triangles)
    }

    /// The terrain and the objects that are ground, as the water feels them.
    pub fn ground(&self) -> Ground {
        self.tiles().collect::<Ground>().with_shores(self.shore_patches.iter().copied())
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        let terrain = self.terrain.iter().map(|terrain| Tile::from(terrain.heightmap.clone()));
        terrain.chain(self.ground_boxes().filter_map(|triangles| Tile::from_triangles(&triangles)))
    }

    /// Bakes the water for queries, just as the plugin does. Any flows are as they are at time 0.
    pub fn waters(&self) -> Result<Arc<Waters>, OutOfRange> {
        Ok(self.playback()?.waters_at(0.0).clone())
    }

    /// The same, with its flows at any time.
    pub fn playback(&self) -> Result<Playback, OutOfRange> {
        let of_wind = || (1, SeaState { wind: self.weather.wind, waves: Waves::default(), comfort: self.comfort });
        let (seed, state) = self.ocean.as_ref().map_or_else(of_wind, |ocean| (ocean.seed, ocean.state.clone()));
        let sea = Sea::new(seed, state)?;
        let atlas = Atlas::new(Plan {
            ground: self.ground(),
            ocean: self.ocean.as_ref().map(|ocean| (ocean.level, sea.clone())),
            inland: self.inland.iter().map(|water| water.body.clone()).collect(),
        });
        let ocean = atlas.ocean().zip(self.ocean.as_ref()).map(|(body, ocean)| body.with_density(ocean.density));
        let inland = atlas.inland().zip(&self.inland).map(|(body, water)| {
            body.ok().map(|body| body.with_waves(&water.waves, self.weather.wind)?.with_density(water.density))
        });
        let bodies: Vec<Option<Body>> =
            std::iter::once(ocean).chain(inland).map(Option::transpose).collect::<Result<_, _>>()?;
        Ok(Playback::new(Waters::new(sea, self.ground(), bodies, self.influences.clone()), &atlas.plan().inland))
    }

    /// The level of the water nearest to each (x, z) of the terrain, m, blended where two are about as near.
    pub(crate) fn level_near(&self) -> impl Fn(DVec2) -> f32 + use<> {
        /// Samples along each side of the map of levels.
        const SAMPLES: u32 = 192;
        /// The sea counts as this far away for each metre that the ground stands above it.
        const RUN_PER_RISE: f64 = 10.0;
        let marks = self.inland.iter().flat_map(|water| match &*water.body {
            Inland::Lake { level, .. } => vec![(water.region, level.unwrap_or(0.0))],
            Inland::River(course) => {
                course.centreline(course.width.into()).iter().map(|it| (Region::of([it.xz()]), it.y as f32)).collect()
            }
            Inland::Flow(_) => Vec::new(),
        });
        let (marks, sea): (Vec<(Region, f32)>, _) = (marks.collect(), self.ocean.as_ref().map(|ocean| ocean.level));
        let levels = self.terrain.as_ref().filter(|_| !marks.is_empty()).and_then(|terrain| {
            let blended = |at: bevy::math::Vec2| {
                let (at, ground) = (at.as_dvec2(), terrain.heightmap.height_at(at.as_dvec2()).unwrap_or(0.0));
                let inland =
                    marks.iter().map(|(region, level)| (at.distance(at.max(region.min).min(region.max)), *level));
                let all = inland.chain(sea.map(|level| (RUN_PER_RISE * f64::from(ground - level).max(0.0), level)));
                let sums: DVec2 =
                    all.map(|(distance, level)| DVec2::new(level.into(), 1.0) / (1.0 + distance).powi(6)).sum();
                (sums.x / sums.y) as f32
            };
            Heightmap::from_fn(
                UVec2::splat(SAMPLES),
                terrain.heightmap.size().as_vec2() / (SAMPLES - 1) as f32,
                blended,
            )
            .ok()
        });
        move |at| {
            levels
                .as_ref()
                .and_then(|map| map.height_at(at.clamp(-map.size() / 2.0, map.size() / 2.0)))
                .or(sea)
                .unwrap_or(0.0)
        }
    }
}
