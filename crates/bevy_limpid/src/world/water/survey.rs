//! Decides when the ground and the bodies are baked again, and whether a game would wait for that.

use std::sync::Arc;

use bevy::math::DAffine3;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use limpid_core::internal::SurfChange;
use limpid_core::{OutOfRange, Plan};

use super::bake::{Baked, SurfKey};
use super::clock::Pace;
use super::ground::Grounds;
use super::history::{Chronicle, Span};
use super::inland::{InlandWaters, Known};
use super::ocean::KnownOcean;
use super::sea::SharedSea;
use super::state::WaterState;
use super::surf::ShownSurf;
use crate::WaterStats;
use crate::world::background;
use crate::world::warning::warn_about;

/// What keeps moving is baked no more often than this, s.
const INTERVAL: f64 = 1.0;

/// The entity of each lake and river in a plan, and where it then was.
pub(super) type Roll = Vec<(Entity, DAffine3)>;

struct UnderWay {
    task: Task<Baked>,
    roll: Roll,
    is_awaited: bool,
}

#[derive(Resource, Default)]
pub(super) struct Survey {
    /// Whether the charts need drawing again.
    pub is_stale: bool,
    /// Likewise, but only since something has moved.
    pub has_moved: bool,
    /// Whether the sea has changed so suddenly that a game would wait for the coast to follow.
    pub is_awaited: bool,
    /// Whether the water needs putting together again.
    pub has_changed: bool,
    pub baked: Arc<Baked>,
    pub roll: Roll,
    pub surf: ShownSurf,
    under_way: Option<UnderWay>,
    /// When the last bake began, s.
    began_at: f64,
    /// When something last moved, s, and how many times the survey has run since.
    last_move: Option<(f64, u32)>,
    /// Whether something that keeps moving has left its chart behind.
    is_adrift: bool,
    /// Whether the surf is catching up with a bake that was awaited.
    is_settling: bool,
    /// Whether nobody has seen the surf that leads up to the next one, which then needs no fade.
    is_unseen: bool,
}

pub(super) fn refuse(entity: Entity, error: &OutOfRange) {
    warn_about(entity, error.field, format_args!("the water ignores this change, since {error}"));
}

impl Survey {
    fn adopt(&mut self, baked: Baked, roll: Roll) {
        for (body, (entity, _)) in baked.atlas.inland().zip(&roll) {
            if let Err(error) = body {
                warn_about(*entity, "ground", format_args!("this lake has no water: {error}"));
            }
        }
        (self.baked, self.roll, self.has_changed) = (Arc::new(baked), roll, true);
    }

    fn collect(&mut self) {
        if let Some(baked) = self.under_way.as_mut().and_then(|it| check_ready(&mut it.task))
            && let Some(UnderWay { roll, is_awaited, .. }) = self.under_way.take()
        {
            self.adopt(baked, roll);
            self.is_settling |= is_awaited;
        }
    }

    /// Lets any bake end, without taking it.
    #[cfg(test)]
    pub fn wait(&self) {
        while self.under_way.as_ref().is_some_and(|it| !it.task.is_finished()) {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// One move is a change like any other, but a game cannot wait for something that keeps moving.
    /// Says whether anything is moving.
    fn follow_moves(&mut self, now: f64) -> bool {
        /// The survey runs twice in a frame.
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

pub(super) fn follow(
    (mut survey, mut state): (ResMut<Survey>, ResMut<WaterState>),
    (ocean, sea, chronicle): (Res<KnownOcean>, Res<SharedSea>, Res<Chronicle>),
    (grounds, inland, stats): (Res<Grounds>, Res<InlandWaters>, Res<WaterStats>),
    pace: Pace,
) {
    let _timer = stats.time();
    let (now, coast, survey) = (pace.now(), &chronicle.history.coast, &mut *survey);
    survey.collect();
    let is_moving = survey.follow_moves(now);

    let level = ocean.now.map(|_| coast.level);
    let ends = coast.ends().into_iter().skip(usize::from(coast.fade.progress(now) == 1.0));
    let surfs = ends.filter(|_| level.is_some() && !grounds.is_empty());
    let surfs: Vec<SurfKey> = surfs.map(|end| (sea.key(end.setting, &ocean), end.level)).collect();
    let lacks_surf = surfs.iter().any(|&key| survey.baked.surf(key).is_none());
    let lacks_level = survey.baked.level() != level;
    survey.is_awaited &= lacks_surf || lacks_level;

    let is_due = (survey.is_adrift || lacks_level) && (pace.is_paused() || (now - survey.began_at).abs() >= INTERVAL);
    if survey.under_way.is_none() && (survey.is_stale || survey.is_awaited || lacks_surf || is_due) {
        let is_awaited = std::mem::take(&mut survey.is_stale) | std::mem::take(&mut survey.is_awaited);
        (survey.is_adrift, survey.began_at) = (false, now);
        let mut known: Vec<(&Entity, &Known)> = inland.known.iter().collect();
        known.sort_by_key(|(_, known)| known.order);
        let roll: Roll = known.iter().map(|(entity, known)| (**entity, known.place)).collect();
        let bodies = known.iter().map(|(_, known)| known.body.clone()).collect();
        let plan = Plan { ocean: level.zip(sea.sea.clone()), inland: bodies, ..default() };
        let states = surfs.iter().map(|&key| (key, key.0.state(&ocean))).collect();
        let (former, tiles) = (survey.baked.clone(), grounds.tiles());
        let bake = move || former.revised(plan, &tiles, states);
        if grounds.is_empty() && roll.is_empty() {
            survey.adopt(bake(), roll);
        } else {
            survey.under_way = Some(UnderWay { task: background::spawn(bake), roll, is_awaited });
        }
    }

    // While the clock stands still, a game can wait for anything that has stopped.
    let is_all_awaited = pace.is_paused() && !is_moving;
    let is_baking = survey.is_stale
        || survey.is_awaited
        || (survey.is_adrift && is_all_awaited)
        || survey.under_way.as_ref().is_some_and(|it| it.is_awaited || is_all_awaited);
    let has_coast = survey.baked.atlas.ocean().is_some_and(|it| it.water_map.is_some());
    let is_unseen = survey.is_unseen || pace.has_jumped() || !has_coast;
    survey.is_unseen = is_unseen && (is_baking || !has_coast);
    survey.has_changed |= survey.surf.follow(survey.baked_fade(&surfs, coast.fade), now, is_unseen || pace.is_paused());
    survey.is_settling &= survey.surf.is_behind;

    state.is_surveying = is_baking || survey.is_settling;
    // A jump of the clock is a load or a join, which starts the world afresh.
    state.has_surveyed = sea.sea.is_some() && ((state.has_surveyed && !pace.has_jumped()) || !state.is_surveying);
}
