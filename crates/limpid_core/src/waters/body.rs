//! One body of water.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DAffine2, DVec2, DVec3, Vec2, Vec3Swizzles};

use crate::surf::Surf;
use crate::water_map::WaterMap;
use crate::waves::Trochoid;
use crate::{Jet, OutOfRange, Region, RiverFault, SEA_WATER, Waterfall, Waves, Wind};

/// The surf of one sea fading into that of another. Only heights are cross-faded, so no wave speeds up.
#[derive(Clone, Debug, Default)]
pub struct SurfChange {
    /// Before and after. `None` leaves the open sea's waves as they are.
    pub surfs: [Option<Arc<Surf>>; 2],
    /// When it starts, s.
    pub start: f64,
    /// How long it takes, s.
    pub duration: f64,
}

impl SurfChange {
    /// A surf that does not change.
    pub fn steady(surf: Option<Arc<Surf>>) -> Self {
        Self { surfs: [None, surf], start: 0.0, duration: 0.0 }
    }

    /// The weight of the second surf at a time, from 0 to 1.
    pub fn progress(&self, seconds: f64) -> f32 {
        if self.duration > 0.0 { ((seconds - self.start) / self.duration).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    /// Each surf that has any weight at a time, with that weight.
    pub fn at(&self, seconds: f64) -> impl Iterator<Item = (&Surf, f32)> {
        let progress = self.progress(seconds);
        self.surfs
            .iter()
            .zip([1.0 - progress, progress])
            .filter_map(|(surf, weight)| Some((surf.as_deref()?, weight)).filter(|_| weight > 0.0))
    }
}

/// The ocean, a lake or a river, from an [`Atlas`](super::Atlas). Its level can be changed at once, without a new bake.
#[derive(Clone, Debug)]
pub struct Body {
    /// Whether it reaches the horizon.
    pub is_ocean: bool,
    /// Whether it is an [`Inland::Flow`](crate::Inland::Flow).
    pub is_flow: bool,
    /// `None` only for an ocean with no ground.
    #[doc(hidden)]
    pub water_map: Option<Arc<WaterMap>>,
    /// The still level, m. A river's is that of its source.
    pub level: f32,
    /// The depth that a lake or a river has been given, m.
    pub depth: Option<f32>,
    /// The density of its water, kg/m³.
    pub density: f32,
    /// Takes world (x, z) to where that water was when its map was baked.
    #[doc(hidden)]
    pub map_from_world: DAffine2,
    /// The surf. Only the ocean has any.
    #[doc(hidden)]
    pub surf: SurfChange,
    /// An inland body's Gerstner waves. The ocean's are part of the shared sea.
    #[doc(hidden)]
    pub trochoids: Vec<Trochoid>,
    /// The longest fetch of an inland body's waves, m.
    #[doc(hidden)]
    pub longest_fetch: f32,
    /// The indices of the bodies that a river leaves and enters. For a lake, the second is the lake that it is joined
    /// to.
    #[doc(hidden)]
    pub hosts: [Option<usize>; 2],
}

impl Body {
    /// The ocean's index among the bodies. Lakes and rivers follow it, in the order of the plan.
    pub const OCEAN: usize = 0;
    /// The densities that a body can have, kg/m³.
    pub const DENSITIES: RangeInclusive<f32> = 1.0..=1e5;
    /// Beyond this fetch, m, the waves would be the ocean's, including its swell.
    const LONGEST_INLAND_FETCH: f32 = 16_384.0;

    /// An ocean with no ground.
    pub fn open_sea(level: f32) -> Self {
        Self {
            is_ocean: true,
            is_flow: false,
            water_map: None,
            level,
            depth: None,
            density: SEA_WATER,
            map_from_world: DAffine2::IDENTITY,
            surf: SurfChange::default(),
            trochoids: Vec::new(),
            longest_fetch: Self::LONGEST_INLAND_FETCH,
            hosts: [None; 2],
        }
    }

    /// Gives a lake or a river the Gerstner waves and the fetch of `waves`. The rest belongs to the ocean alone.
    pub fn with_waves(self, waves: &Waves, wind: Wind) -> Result<Self, OutOfRange> {
        waves.validate()?;
        Ok(Self {
            trochoids: waves.gerstner.iter().map(|wave| Trochoid::new(wave, wind)).collect(),
            longest_fetch: waves.fetch_km.map_or(f32::INFINITY, |km| 1e3 * km).min(Self::LONGEST_INLAND_FETCH),
            ..self
        })
    }

    /// Fills it with water of another density, kg/m³.
    pub fn with_density(self, density: f32) -> Result<Self, OutOfRange> {
        OutOfRange::check("density", density, Self::DENSITIES).map(|()| Self { density, ..self })
    }

    /// How much it sloshes, from 0 to 1. A fetch that is limited to less than its width stills it.
    #[doc(hidden)]
    pub fn slosh(&self) -> f32 {
        let width = |map: &WaterMap| map.floor.grid().region().size().min_element() as f32;
        self.water_map.as_ref().map_or(0.0, |map| map.slosh * (self.longest_fetch / width(map)).min(1.0))
    }

    /// A rectangle round all that it can cover.
    pub fn region(&self) -> Region {
        self.water_map
            .as_ref()
            .filter(|_| !self.is_ocean)
            .map_or(Region::EVERYWHERE, |water_map| self.in_world(water_map.floor.grid().region()))
    }

    /// Rectangles that together hold all its water, each with the lowest and highest still level in it, m.
    #[doc(hidden)]
    pub fn pieces(&self) -> impl Iterator<Item = (Region, Vec2)> {
        let baked = self.water_map.iter().filter(|_| !self.is_ocean).flat_map(|water_map| &water_map.pieces);
        let baked = baked.map(|(region, rises)| (self.in_world(*region), rises + self.level));
        baked.chain(self.is_ocean.then_some((Region::EVERYWHERE, Vec2::splat(self.level))))
    }

    /// Its waterfalls.
    pub fn waterfalls(&self) -> impl Iterator<Item = Waterfall> {
        let (world_from_map, map) = (self.map_from_world.inverse(), self.water_map.as_deref());
        let rise = f64::from(map.map_or(0.0, |map| self.level - map.level));
        let moved = move |jet: &Jet| {
            let place = world_from_map.transform_point2(jet.lip.xz());
            let heading = world_from_map.transform_vector2(jet.velocity.as_dvec2()).normalize_or_zero().as_vec2();
            Jet {
                lip: DVec3::new(place.x, jet.lip.y + rise, place.y),
                velocity: heading * jet.velocity.length(),
                ..*jet
            }
        };
        let baked = map.into_iter().flat_map(|map| &map.running).flat_map(|running| &running.waterfalls);
        baked.map(move |fall| Waterfall { jets: fall.jets.iter().map(moved).collect(), ..*fall })
    }

    /// What is wrong with a river's course.
    pub fn faults(&self) -> &[RiverFault] {
        self.water_map.as_ref().and_then(|map| map.running.as_ref()).map_or(&[], |running| &running.faults)
    }

    /// The heights of its still water and of its floor, m, anywhere inside its edge.
    pub(crate) fn level_and_floor(&self, position: DVec2) -> Option<(f32, f32)> {
        let place = self.map_from_world.transform_point2(position);
        let Some(map) = self.water_map.as_ref().filter(|map| map.floor.grid().region().holds(place)) else {
            return self.is_ocean.then_some((self.level, f32::MIN));
        };
        let (level, depth) = map.level_and_depth(place)?;
        Some((level + self.level - map.level, if self.is_ocean { f32::MIN } else { level - depth }))
    }

    fn in_world(&self, region: Region) -> Region {
        if self.map_from_world == DAffine2::IDENTITY {
            return region;
        }
        let world_from_map = self.map_from_world.inverse();
        Region::of(region.corners().map(|corner| world_from_map.transform_point2(corner)))
    }
}
