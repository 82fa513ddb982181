//! Surveys the ground and the bodies in the background, and puts the latest charts together with what has
//! changed since.

use std::sync::Arc;

use bevy::math::DAffine3;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use limpid_core::{Atlas, Body, Inland, OutOfRange, Plan, SurfChange, Waters};

use super::ground::Grounds;
use super::influence::Influences;
use super::inland::{InlandWaters, Known, seen_from_above};
use super::ocean::SharedSea;
use super::state::{Look, WaterState};
use crate::warning::warn_about;
use crate::{WaterClock, WaterStats, Weather, background};

/// The entity of each lake and river in a plan, and where it then was.
type Roll = Vec<(Entity, DAffine3)>;

#[derive(Resource, Default)]
pub(super) struct Survey {
    /// Whether the charts need drawing again.
    pub is_stale: bool,
    /// Whether anything else has changed.
    pub has_changed: bool,
    under_way: Option<(Task<Atlas>, Roll)>,
    atlas: Arc<Atlas>,
    roll: Roll,
    surf: SurfChange,
}

pub(super) fn refuse(entity: Entity, error: &OutOfRange) {
    warn_about(entity, error.field, format_args!("the water ignores this change, since {error}"));
}

impl Survey {
    fn adopt(&mut self, atlas: Atlas, roll: Roll) {
        for (error, (entity, _)) in atlas.inland().zip(&roll).filter_map(|(body, entry)| Some((body.err()?, entry))) {
            warn_about(*entity, "ground", format_args!("this lake has no water: {error}"));
        }
        (self.atlas, self.roll, self.has_changed) = (Arc::new(atlas), roll, true);
    }

    /// Starts the fade to the atlas's surf, once any other fade has ended.
    fn follow_surf(&mut self, now: f64, duration: f32) {
        let [_, latest] = self.atlas.ocean().map_or([None, None], |ocean| ocean.surf.surfs);
        let SurfChange { surfs: [former, current], start, duration: fading } = &self.surf;
        if (*start..start + fading).contains(&now) {
            return;
        }
        if latest.as_ref().map(Arc::as_ptr) != current.as_ref().map(Arc::as_ptr) {
            // The first surf over a coast comes with the coast itself.
            let duration = if current.is_some() && duration.is_finite() { duration.into() } else { 0.0 };
            self.surf = SurfChange { surfs: [current.clone(), latest], start: now, duration };
            self.has_changed = true;
        } else if former.is_some() {
            (self.surf, self.has_changed) = (SurfChange::steady(latest), true);
        }
    }
}

/// A body's chart, carried along with its entity until the next survey.
fn carried(body: Body, from: DAffine3, known: &Known) -> Body {
    if from == known.place || matches!(*known.body, Inland::Lake { level: None, .. }) {
        return body;
    }
    let chart_from_world = seen_from_above(from) * seen_from_above(known.place).inverse();
    Body { chart_from_world, level: body.level + (known.place.translation.y - from.translation.y) as f32, ..body }
}

pub(super) fn follow(
    mut survey: ResMut<Survey>,
    mut state: ResMut<WaterState>,
    (sea, grounds, inland, influences): (Res<SharedSea>, Res<Grounds>, Res<InlandWaters>, Res<Influences>),
    (clock, weather, stats): (Res<WaterClock>, Res<Weather>, Res<WaterStats>),
) {
    let _timer = stats.time();
    if let Some(atlas) = survey.under_way.as_mut().and_then(|(task, _)| check_ready(task))
        && let Some((_, roll)) = survey.under_way.take()
    {
        survey.adopt(atlas, roll);
    }
    if survey.under_way.is_none() && std::mem::take(&mut survey.is_stale) {
        let mut known: Vec<(&Entity, &Known)> = inland.known.iter().collect();
        known.sort_by_key(|(_, known)| known.order);
        let roll: Roll = known.iter().map(|(entity, known)| (**entity, known.place)).collect();
        let (tiles, bodies) = (grounds.tiles(), known.iter().map(|(_, known)| known.body.clone()).collect());
        let plan = Plan { ocean: sea.ocean.map(|it| it.level).zip(sea.sea.clone()), inland: bodies, ..default() };
        if tiles.is_empty() && roll.is_empty() {
            survey.adopt(Atlas::new(plan), roll);
        } else {
            let former = survey.atlas.clone();
            let work = move || {
                former.revised(Plan { ground: tiles.iter().filter_map(|tile| Option::clone(tile)).collect(), ..plan })
            };
            survey.under_way = Some((background::spawn(work), roll));
        }
    }
    survey.follow_surf(clock.now(), weather.transition_seconds);
    state.is_surveying = survey.is_stale || survey.under_way.is_some();
    state.has_surveyed = sea.sea.is_some() && (state.has_surveyed || !state.is_surveying);
    if !std::mem::take(&mut survey.has_changed) {
        return;
    }

    let ocean = sea.ocean.map(|ocean| {
        let surveyed = survey.atlas.ocean().unwrap_or_else(|| Body::open_sea(ocean.level));
        (
            Body { level: ocean.level, density: ocean.density, surf: survey.surf.clone(), ..surveyed },
            Look { entity: ocean.entity, optics: ocean.optics },
        )
    });
    let others = survey.atlas.inland().zip(&survey.roll).map(|(body, &(entity, place))| {
        let known = inland.known.get(&entity)?;
        let body = carried(body.ok()?, place, known).with_waves(&known.waves, sea.wind()).ok()?;
        Some((Body { density: known.density, ..body }, Look { entity, optics: known.optics }))
    });
    let (bodies, looks): (Vec<_>, Vec<_>) = std::iter::once(ocean).chain(others).map(Option::unzip).unzip();
    let shared = sea.sea.clone().filter(|_| bodies.iter().any(Option::is_some));
    state.set(
        shared.map(|sea| Waters::new(sea, survey.atlas.plan().ground.clone(), bodies, influences.all.clone())),
        looks,
    );
}
