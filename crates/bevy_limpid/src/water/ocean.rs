//! The ocean, and the sea that follows from it and the wind.

use bevy::prelude::*;
use limpid_core::{Body, Comfort, Optics, OutOfRange, SEA_WATER, Sea, SeaState, Waves, Wind};

use super::space::Placements;
use super::survey::{Survey, refuse};
use crate::warning::warn_about;
use crate::{Lake, River, WaterClock, WaterStats, Weather};

/// Metres. An `f32` no longer holds a metre there.
const HIGHEST_LEVEL: f32 = 1e8;

/// The open sea, out to the horizon. The y of its [`Transform`] is the still level.
///
/// Any field can change while the game runs. A world has one ocean: any more are ignored, with a warning.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Visibility)]
pub struct Ocean {
    /// Picks one of the many seas that fit the description.
    pub seed: u64,
    /// Its waves, beyond those that the [`Weather`] raises.
    pub waves: Waves,
    /// Its colour and clarity.
    pub optics: Optics,
    /// Of its water, kg/m³, which is what things float on. Salt by default.
    pub density: f32,
}

impl Default for Ocean {
    fn default() -> Self {
        Self { seed: 1, waves: Waves::default(), optics: Optics::default(), density: SEA_WATER }
    }
}

/// Limits the motion of all water, for players in a headset. With no such resource there are no limits.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource, Default)]
pub struct WaterComfort(pub Comfort);

/// The ocean in use.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct OceanNow {
    pub entity: Entity,
    pub level: f32,
    pub optics: Optics,
    pub density: f32,
}

/// The waves that all bodies share: the ocean's, or with no ocean the wind's own. It keeps the last valid state.
#[derive(Resource, Default)]
pub(super) struct SharedSea {
    pub sea: Option<Sea>,
    pub ocean: Option<OceanNow>,
    target: SeaState,
    /// When the sea set out for `target`, s.
    change_began: Option<f64>,
}

impl SharedSea {
    pub fn wind(&self) -> Wind {
        self.target.wind
    }

    /// Says whether the sea has changed.
    fn follow(
        &mut self,
        ocean: &Ocean,
        weather: &Weather,
        comfort: Option<Comfort>,
        now: f64,
    ) -> Result<bool, OutOfRange> {
        ocean.optics.validate()?;
        OutOfRange::check("density", ocean.density, Body::DENSITIES)?;
        let target = || SeaState { wind: weather.wind, waves: ocean.waves.clone(), comfort };
        // A clock set back to before a change would undo it, so the change completes at once instead.
        let current =
            self.sea.as_ref().filter(|sea| sea.seed() == ocean.seed && self.change_began.is_none_or(|at| at <= now));
        let (sea, change_began) = match current {
            None => (Sea::new(ocean.seed, target())?, None),
            Some(sea)
                if (self.target.wind, self.target.comfort) != (weather.wind, comfort)
                    || self.target.waves != ocean.waves =>
            {
                (sea.changing_to(target(), now, weather.transition_seconds)?, Some(now))
            }
            Some(_) => return Ok(false),
        };
        (self.sea, self.target, self.change_began) = (Some(sea), target(), change_began);
        Ok(true)
    }
}

pub(super) fn follow(
    oceans: Query<(Entity, &Ocean)>,
    inland: Query<(), Or<(With<Lake>, With<River>)>>,
    placements: Placements,
    (weather, clock, stats): (Res<Weather>, Res<WaterClock>, Res<WaterStats>),
    comfort: Option<Res<WaterComfort>>,
    mut shared: ResMut<SharedSea>,
    mut survey: ResMut<Survey>,
) {
    let _timer = stats.time();
    let former = shared.ocean;
    let found = former.and_then(|it| oceans.get(it.entity).ok()).or(oceans.iter().next());
    if let Some((entity, _)) = found.filter(|_| oceans.iter().len() > 1) {
        warn_once!("A world has one Ocean, and {entity} is it: despawn the others");
    }
    let found = found.map(|(entity, ocean)| {
        let level = placements.of(entity).translation.y as f32;
        (ocean, OceanNow { entity, level, optics: ocean.optics, density: ocean.density })
    });
    let is_sensible = |(_, it): &(&Ocean, OceanNow)| {
        let level = OutOfRange::check("Transform y", it.level, -HIGHEST_LEVEL..=HIGHEST_LEVEL);
        level
            .inspect_err(|error| warn_about(it.entity, error.field, format_args!("there is no ocean, since {error}")))
            .is_ok()
    };
    let (ocean, now) = found.filter(is_sensible).unzip();
    let is_unused = ocean.is_none() && inland.is_empty();
    if is_unused || now.map(|it| it.entity) != former.map(|it| it.entity) {
        survey.has_changed |= shared.sea.is_some();
        *shared = SharedSea::default();
    }
    let outcome = if is_unused {
        Ok(false)
    } else {
        shared.follow(ocean.unwrap_or(&Ocean::default()), &weather, comfort.map(|it| it.0), clock.now())
    };
    match outcome {
        Ok(is_new_sea) => {
            shared.ocean = now;
            survey.is_stale |= (is_new_sea && now.is_some()) || now.map(|it| it.level) != former.map(|it| it.level);
            survey.has_changed |= is_new_sea || now != former;
        }
        Err(error) => refuse(now.map_or(Entity::PLACEHOLDER, |it| it.entity), &error),
    }
}
