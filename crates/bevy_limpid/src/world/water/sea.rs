//! The waves that all bodies share: the ocean's, or with no ocean the wind's own.

use bevy::prelude::*;
use limpid_core::{Comfort, Sea, SeaState, Wind};

use super::baker::Baker;
use super::ocean::KnownOcean;
use super::timeline::Timeline;
use crate::world::clock::Pace;
use crate::world::weather::{Setting, Span};
use crate::{Ocean, WaterStats};

/// Limits the motion of all water, for players in a headset. With no such resource there are no limits.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::water::ocean"]
pub struct WaterComfort(pub Comfort);

/// Everything that identifies a steady sea.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SeaKey {
    pub seed: u64,
    wind: Wind,
    waves: u64,
    comfort: Option<Comfort>,
}

impl SeaKey {
    pub fn state(self, ocean: &KnownOcean) -> SeaState {
        SeaState { wind: self.wind, waves: ocean.waves.get(self.waves).1.clone(), comfort: self.comfort }
    }
}

#[derive(Resource, Default)]
pub(super) struct SharedSea {
    /// `None` in a world with no water.
    pub sea: Option<Sea>,
    /// The last valid limits.
    comfort: Option<Comfort>,
    /// When `sea` started changing to those limits, s, unless it has been remade since.
    comfort_began: Option<f64>,
    /// What `sea` is made from: first its target, then the mixture that it starts from.
    parts: Vec<(SeaKey, f32, Sea)>,
    span: Span,
}

impl SharedSea {
    pub fn key(&self, setting: Setting, ocean: &KnownOcean) -> SeaKey {
        let seed = ocean.now.map_or(Ocean::DEFAULT_SEED, |it| it.seed);
        SeaKey { seed, wind: setting.wind, waves: ocean.waves.get(setting.waves).0, comfort: self.comfort }
    }

    /// Remakes the sea if the history has changed, and returns whether it did.
    fn update(&mut self, timeline: &Timeline, ocean: &KnownOcean, now: f64) -> bool {
        let change = &timeline.history.sea;
        let shares = std::iter::once((change.to, 1.0)).chain(change.shares());
        let wanted: Vec<(SeaKey, f32)> = shares.map(|(setting, weight)| (self.key(setting, ocean), weight)).collect();
        let is_held_with = |comfort: &dyn Fn(&SeaKey) -> Option<Comfort>| {
            let held = self.parts.iter().map(|(key, weight, _)| (SeaKey { comfort: comfort(key), ..*key }, *weight));
            self.span == change.span && held.eq(wanted.iter().copied())
        };
        if is_held_with(&|key| key.comfort) && self.comfort_began.is_none_or(|then| then <= now) {
            return false;
        }
        let is_new_comfort = is_held_with(&|_| self.comfort) && !is_held_with(&|key| key.comfort);
        let part = |&(key, weight): &(SeaKey, f32)| {
            let held = self.parts.iter().find(|(held, ..)| *held == key).map(|(.., sea)| sea.clone());
            Some((key, weight, held.or_else(|| Sea::new(key.seed, key.state(ocean)).ok())?))
        };
        let Some(parts) = wanted.iter().map(part).collect::<Option<Vec<_>>>() else { return false };
        // Comfort belongs to one player, so a change of it is not recorded in the history.
        self.sea = match self.sea.take().filter(|_| is_new_comfort) {
            Some(sea) => sea.changing_to(parts[0].0.state(ocean), now, timeline.weather.transition_seconds).ok(),
            None => {
                let mixture = parts[1..].iter().map(|(_, weight, sea)| (sea, *weight));
                Some(parts[0].2.reached_from(mixture, change.span.start, change.span.duration))
            }
        };
        (self.parts, self.span, self.comfort_began) = (parts, change.span, is_new_comfort.then_some(now));
        true
    }
}

pub(super) fn update_sea(
    (timeline, ocean, stats): (Res<Timeline>, Res<KnownOcean>, Res<WaterStats>),
    comfort: Option<Res<WaterComfort>>,
    pace: Pace,
    mut shared: ResMut<SharedSea>,
    mut baker: ResMut<Baker>,
) {
    let _timer = stats.time();
    if !ocean.has_water {
        baker.has_changed |= std::mem::take(&mut *shared).sea.is_some();
        return;
    }
    let comfort = comfort.map(|it| it.0);
    match comfort.map_or(Ok(()), |it| it.validate()) {
        Ok(()) => baker.is_awaited |= std::mem::replace(&mut shared.comfort, comfort) != comfort,
        Err(error) => warn_once!("The water ignores a change to the WaterComfort: {error}"),
    }
    baker.has_changed |= shared.update(&timeline, &ocean, pace.now());
}
