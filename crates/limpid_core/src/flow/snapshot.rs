//! The state of flowing water, to save or send.

use glam::{DVec2, IVec2};

use super::{FlowSimulation, Lattice, Surroundings, Watch};
use crate::shallows::{FASTEST, Motion, Plane, SIDE, Store};
use crate::{Catchment, NoWater};

/// All the water of a [`FlowSimulation`] at one tick. With the same catchment and surroundings, a simulation goes on from
/// it exactly as the first one does.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::TypePath))]
pub struct FlowSnapshot {
    tick: u64,
    lattice: Lattice,
    watch: Watch,
    /// The key of each tile, and its water if it has any.
    tiles: Vec<(IVec2, Option<Box<(Store, Motion)>>)>,
}

/// The first bytes of a snapshot. The last is the version.
const MAGIC: [u8; 8] = *b"LIMPFLO1";
/// No depth, m, or discharge, m²/s, is greater.
const GREATEST: f32 = 1e6 * FASTEST;

fn planes<'a>(store: &'a mut Store, motion: &'a mut Motion) -> impl Iterator<Item = &'a mut Plane> {
    [&mut store.depth, &mut store.foam].into_iter().chain(&mut motion.velocity).chain(&mut motion.discharge)
}

impl FlowSnapshot {
    /// The ticks since the simulation's start.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// It takes 24 bytes for each cell of each tile of 16 × 16 that has water. They are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { tick, lattice: Lattice { origin, cell }, watch, tiles } = self;
        let mut bytes =
            [MAGIC, tick.to_le_bytes(), origin.x.to_le_bytes(), origin.y.to_le_bytes(), cell.to_le_bytes()].concat();
        bytes.extend([watch.was_quiet, watch.is_steady].map(u8::from));
        bytes.extend((tiles.len() as u32).to_le_bytes());
        for (index, (key, water)) in tiles.iter().enumerate() {
            bytes.extend(key.to_array().map(i32::to_le_bytes).as_flattened());
            bytes.extend(watch.volumes.get(index).unwrap_or(&0.0).to_le_bytes());
            bytes.push(water.is_some().into());
            if let Some((mut store, mut motion)) = water.as_deref().cloned() {
                planes(&mut store, &mut motion)
                    .for_each(|it| bytes.extend(it.values().iter().flat_map(|it| it.to_le_bytes())));
            }
        }
        bytes
    }

    /// Reads what [`Self::to_bytes`] gave. `None` if it is damaged.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        let number = |bytes: &mut &[u8]| take(bytes).map(f64::from_le_bytes).filter(|it| it.abs() < 1e15);
        take(&mut bytes).filter(|magic| *magic == MAGIC)?;
        let tick = u64::from_le_bytes(take(&mut bytes)?);
        let origin = DVec2::new(number(&mut bytes)?, number(&mut bytes)?);
        let cell = number(&mut bytes).filter(|cell| (1e-4..=1e4).contains(cell))?;
        let [was_quiet, is_steady] = take(&mut bytes)?.map(|byte| byte != 0);
        let count = Some(u32::from_le_bytes(take(&mut bytes)?) as usize)
            .filter(|it| *it <= FlowSimulation::MOST_CELLS / SIDE.pow(2))?;
        let (mut volumes, mut tiles, mut keys) = (Vec::new(), Vec::new(), std::collections::HashSet::new());
        for _ in 0..count {
            let key = IVec2::new(i32::from_le_bytes(take(&mut bytes)?), i32::from_le_bytes(take(&mut bytes)?));
            (key.to_array().iter().all(|it| it.unsigned_abs() < 1 << 20) && keys.insert(key)).then_some(())?;
            volumes.push(number(&mut bytes)?);
            let mut water: Option<Box<(Store, Motion)>> = (take(&mut bytes)? != [0]).then(Box::default);
            if let Some((store, motion)) = water.as_deref_mut() {
                for value in planes(store, motion).flat_map(Plane::values_mut) {
                    *value = take(&mut bytes).map(f32::from_le_bytes).filter(|it| it.abs() < GREATEST)?;
                }
            }
            tiles.push((key, water));
        }
        let watch = Watch { volumes, was_quiet, is_steady };
        bytes.is_empty().then_some(Self { tick, lattice: Lattice { origin, cell }, watch, tiles })
    }
}

impl std::fmt::Debug for FlowSnapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "FlowSnapshot of {} tiles at tick {}", self.tiles.len(), self.tick)
    }
}

impl FlowSimulation {
    /// Its state as it now is.
    pub fn snapshot(&self) -> FlowSnapshot {
        let dry = (Store::default(), Motion::default());
        let tiles = self.solver.tiles()[1..].iter().map(|tile| {
            let is_wet = *tile.store != dry.0 || *tile.motion != dry.1;
            (tile.key, is_wet.then(|| Box::new((Store::clone(&tile.store), Motion::clone(&tile.motion)))))
        });
        let mut watch = self.watch.clone();
        watch.volumes.resize(tiles.len(), 0.0);
        FlowSnapshot { tick: self.tick, lattice: self.lattice, watch, tiles: tiles.collect() }
    }

    /// Goes on from a snapshot.
    pub fn restored(
        catchment: Catchment,
        surroundings: Surroundings,
        snapshot: &FlowSnapshot,
    ) -> Result<Self, NoWater> {
        catchment.validate()?;
        Lattice::over(&catchment, &surroundings.ground)?;
        let mut flow = Self::dry(catchment, surroundings, snapshot.lattice);
        for (key, water) in &snapshot.tiles {
            let index = flow.lay(*key);
            let tile = flow.solver.tile_mut(index);
            (*tile.store, *tile.motion) = water.as_deref().cloned().unwrap_or_default();
        }
        flow.find_springs();
        Ok(Self { tick: snapshot.tick, watch: snapshot.watch.clone(), ..flow })
    }
}
