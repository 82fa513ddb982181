//! Reports the waterfalls near each listener.

use bevy::math::DVec3;
use bevy::prelude::*;
use limpid_core::sound::FALL_SECONDS;
use limpid_core::{Jet, Waterfall};

use super::events::{Happening, Reporter, ShoreListener, WaterEventKind};
use crate::world::space::Placements;
use crate::world::water::WaterState;
use crate::{Mirror, WaterClock, WaterStats};

/// A waterfall is reported within this distance, m, and only so many of the loudest for each listener.
const REACH: f64 = 300.0;
const MOST_HEARD: usize = 3;
/// An event has the energy that its waterfall spends in this long, s, so that a large one rates as a heavy breaker.
const COUNTED_SECONDS: f32 = 0.2;

pub(super) fn watch(
    listeners: Query<Entity, (Or<(With<Camera3d>, With<ShoreListener>)>, Without<Mirror>)>,
    (state, clock, stats): (Res<WaterState>, Res<WaterClock>, Res<WaterStats>),
    (placements, mut reporter): (Placements, Reporter),
    mut last: Local<Option<i64>>,
) {
    let (_timer, seconds) = (stats.time(), clock.now());
    let beat = (seconds / f64::from(FALL_SECONDS)).floor() as i64;
    let Some(waters) = state.waters.as_ref().filter(|_| last.replace(beat).is_some_and(|it| it != beat)) else {
        return;
    };
    let falls: Vec<(usize, Waterfall)> =
        waters.bodies().flat_map(|(index, body, _)| body.waterfalls().map(move |fall| (index, fall))).collect();
    let mut heard: Vec<(usize, DVec3)> = Vec::new();
    for ear in listeners.iter().map(|entity| placements.of(entity).translation).filter(|_| !falls.is_empty()) {
        let nearest = |(index, (_, fall)): (usize, &(usize, Waterfall))| {
            let landing =
                fall.jets.iter().map(Jet::landing).min_by(|a, b| a.distance(ear).total_cmp(&b.distance(ear)))?;
            (landing.distance(ear) < REACH).then_some((
                index,
                landing,
                f64::from(fall.power()) / landing.distance_squared(ear),
            ))
        };
        let mut near: Vec<(usize, DVec3, f64)> = falls.iter().enumerate().filter_map(nearest).collect();
        near.sort_by(|a, b| b.2.total_cmp(&a.2));
        heard.extend(near.into_iter().take(MOST_HEARD).map(|(index, landing, _)| (index, landing)));
    }
    heard.sort_by_key(|(index, _)| *index);
    heard.dedup_by_key(|(index, _)| *index);
    for (index, position) in heard {
        let (body, fall) = &falls[index];
        let (entity, energy) = (state.looks[*body].map(|look| look.entity), COUNTED_SECONDS * fall.power());
        if let Some(water) = state.at(seconds) {
            reporter.report(
                Happening { kind: WaterEventKind::Fell, entity, position, seconds, energy, material: None },
                &water,
            );
        }
    }
}
