//! Decides when the ground and the bodies are baked again, and whether a game would wait for that.

use std::sync::Arc;

use bevy::math::DAffine3;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use limpid_core::Plan;
use limpid_core::internal::SurfChange;

use super::bake::{Baked, SurfKey};
use super::ground::Grounds;
use super::inland::{InlandWaters, Known};
use super::ocean::KnownOcean;
use super::sea::SharedSea;
use super::shore_patch::Shores;
use super::state::WaterState;
use super::surf::ShownSurf;
use super::timeline::Timeline;
use crate::WaterStats;
use crate::world::background;
use crate::world::clock::Pace;
use crate::world::warning::warn_about;
use crate::world::weather::Span;

/// Something that keeps moving is baked no more often than this, s.
const INTERVAL: f64 = 1.0;

/// The entity of each lake and river in a plan, and its transform when the plan was made.
pub(super) type BakedEntities = Vec<(Entity, DAffine3)>;

struct UnderWay {
    task: Task<Baked>,
    entities: BakedEntities,
    is_awaited: bool,
}

#[derive(Resource, Default)]
pub(super) struct Baker {
    /// Whether the water maps need baking again.
    pub is_stale: bool,
    /// Whether they need it only because something has moved.
    pub has_moved: bool,
    /// Whether the sea has changed so suddenly that a game would wait for the coast to follow.
    pub is_awaited: bool,
    /// Whether the bodies need assembling again.
    pub has_changed: bool,
    /// Whether a game would wait for it.
    pub is_busy: bool,
    pub baked: Arc<Baked>,
    pub entities: BakedEntities,
    pub surf: ShownSurf,
    under_way: Option<UnderWay>,
    /// When the last bake began, s.
    began_at: f64,
    /// When something last moved, s, and how many times [`run_bakes`] has run since.
    last_move: Option<(f64, u32)>,
    /// Whether something that keeps moving has moved since its map was baked.
    is_adrift: bool,
    /// Whether the surf is catching up with a bake that was awaited.
    is_settling: bool,
    /// Whether the present surf has never been shown, so that the next can replace it with no fade.
    is_unseen: bool,
}

impl Baker {
    fn adopt(&mut self, baked: Baked, entities: BakedEntities) {
        for (body, (entity, _)) in baked.atlas.inland().zip(&entities) {
            if let Err(error) = &body {
                warn_about(*entity, "ground", format_args!("this lake has no water: {error}"));
            }
            for fault in body.iter().flat_map(|body| body.faults()) {
                warn_about(*entity, fault.rule(), format_args!("this river is faulty: {fault}; {}", fault.remedy()));
            }
        }
        (self.baked, self.entities, self.has_changed) = (Arc::new(baked), entities, true);
    }

    fn collect(&mut self) {
        if let Some(baked) = self.under_way.as_mut().and_then(|it| check_ready(&mut it.task))
            && let Some(UnderWay { entities, is_awaited, .. }) = self.under_way.take()
        {
            self.adopt(baked, entities);
            self.is_settling |= is_awaited;
            *(if is_awaited { &mut self.is_stale } else { &mut self.is_adrift }) |= self.baked.is_provisional;
        }
    }

    /// Lets any bake end, without taking it.
    #[cfg(test)]
    pub fn wait(&self) {
        while self.under_way.as_ref().is_some_and(|it| !it.task.is_finished()) {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// Marks the maps as stale after a single move, but not for something that keeps moving, which a game could never
    /// wait out. Returns whether anything is moving.
    fn note_moves(&mut self, now: f64) -> bool {
        /// The water's systems run twice in a frame.
        const RUNS: u32 = 2;
        if std::mem::take(&mut self.has_moved) {
            let keeps_moving = self.last_move.is_some_and(|(then, _)| (0.0..INTERVAL).contains(&(now - then)));
            *(if keeps_moving { &mut self.is_adrift } else { &mut self.is_stale }) = true;
            self.last_move = Some((now, 0));
        }
        self.last_move.as_mut().is_some_and(|(_, runs)| {
            *runs = runs.saturating_add(1);
            *runs <= RUNS
        })
    }

    /// The fade between `surfs`, or as much of it as has been baked.
    fn baked_fade(&self, surfs: &[SurfKey], Span { start, duration }: Span) -> Option<SurfChange> {
        let Some(&first) = surfs.first() else { return Some(SurfChange::steady(None)) };
        let first = self.baked.surf(first)?;
        Some(match surfs.get(1).and_then(|&second| self.baked.surf(second)) {
            Some(second) => SurfChange { surfs: [first, second], start, duration },
            None => SurfChange::steady(first),
        })
    }
}

pub(super) fn run_bakes(
    (mut baker, mut state): (ResMut<Baker>, ResMut<WaterState>),
    (ocean, sea, timeline): (Res<KnownOcean>, Res<SharedSea>, Res<Timeline>),
    (grounds, shores, inland, stats): (Res<Grounds>, Res<Shores>, Res<InlandWaters>, Res<WaterStats>),
    pace: Pace,
) {
    let _timer = stats.time();
    let (now, coast, baker) = (pace.now(), &timeline.history.coast, &mut *baker);
    baker.collect();
    let is_moving = baker.note_moves(now);

    let level = ocean.now.map(|_| coast.level);
    let ends = coast.ends().into_iter().skip(usize::from(coast.fade.progress(now) == 1.0));
    let surfs = ends.filter(|_| level.is_some() && !grounds.is_empty());
    let surfs: Vec<SurfKey> = surfs.map(|end| (sea.key(end.setting, &ocean), end.level)).collect();
    let lacks_surf = surfs.iter().any(|&key| baker.baked.surf(key).is_none());
    let lacks_level = baker.baked.level() != level;
    baker.is_awaited &= lacks_surf || lacks_level;

    let is_due = (baker.is_adrift || lacks_level) && (pace.is_paused() || (now - baker.began_at).abs() >= INTERVAL);
    if baker.under_way.is_none() && (baker.is_stale || baker.is_awaited || lacks_surf || is_due) {
        let is_awaited = std::mem::take(&mut baker.is_stale) | std::mem::take(&mut baker.is_awaited);
        (baker.is_adrift, baker.began_at) = (false, now);
        let mut known: Vec<(&Entity, &Known)> = inland.known.iter().collect();
        known.sort_by_key(|(_, known)| known.order);
        let entities: BakedEntities = known.iter().map(|(entity, known)| (**entity, known.place)).collect();
        let bodies = known.iter().map(|(_, known)| known.body.clone()).collect();
        let plan = Plan { ocean: level.zip(sea.sea.clone()), inland: bodies, ..default() };
        let states = surfs.iter().map(|&key| (key, key.0.state(&ocean))).collect();
        let (former, tiles, shores) = (baker.baked.clone(), grounds.tiles(), shores.0.clone());
        let bake = move || former.revised(plan, &tiles, shores, states);
        if grounds.is_empty() && entities.is_empty() {
            baker.adopt(bake(), entities);
        } else {
            baker.under_way = Some(UnderWay { task: background::spawn(bake), entities, is_awaited });
        }
    }

    // While the clock is paused, any bake of something that has stopped moving counts as awaited.
    let is_all_awaited = pace.is_paused() && !is_moving;
    let is_baking = baker.is_stale
        || baker.is_awaited
        || (baker.is_adrift && is_all_awaited)
        || baker.under_way.as_ref().is_some_and(|it| it.is_awaited || is_all_awaited);
    let has_coast = baker.baked.atlas.ocean().is_some_and(|it| it.water_map.is_some());
    let is_unseen = baker.is_unseen || pace.has_jumped() || !has_coast;
    baker.is_unseen = is_unseen && ((is_baking && !baker.baked.is_rough()) || !has_coast);
    baker.has_changed |= baker.surf.approach(baker.baked_fade(&surfs, coast.fade), now, is_unseen || pace.is_paused());
    baker.is_settling &= baker.surf.is_behind;

    baker.is_busy = is_baking || baker.is_settling;
    state.is_baking = baker.is_busy;
}
