//! The ocean and the weather, and the sea that follows from them.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use limpid_core::{Mist, Optics, OutOfRange, Sea, SeaState, Surface, Waves, Wind};

use crate::{WaterClock, WaterStats};

/// The open sea, out to the horizon. The y of its [`Transform`] is the still level.
///
/// Any field can change while the game runs. A world has one ocean: any more are ignored, with a warning.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Visibility)]
pub struct Ocean {
    /// Picks one of the many seas that fit the description.
    pub seed: u64,
    /// Its waves, beyond those that the [`Weather`] raises.
    pub waves: Waves,
    /// Its colour and clarity.
    pub optics: Optics,
}

impl Default for Ocean {
    fn default() -> Self {
        Self { seed: 1, waves: Waves::default(), optics: Optics::default() }
    }
}

/// The weather over all water.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    /// The wind.
    pub wind: Wind,
    /// Mist lying on the water.
    pub mist: Option<Mist>,
    /// How long the sea takes to follow a change of wind or of [`Ocean::waves`], in seconds of the [`WaterClock`].
    pub transition_seconds: f32,
}

impl Default for Weather {
    fn default() -> Self {
        Self { wind: Wind::default(), mist: None, transition_seconds: 4.0 }
    }
}

/// The last valid description of the ocean in use, worked out.
#[derive(Component)]
pub(crate) struct OceanState {
    pub sea: Sea,
    pub optics: Optics,
    target: SeaState,
    /// When the sea set out for `target`, s.
    change_began: Option<f64>,
    /// The surfaces asked for most recently, newest last.
    surfaces: Mutex<Vec<Arc<Surface>>>,
}

impl OceanState {
    /// Enough for now, the last frame and two forecasts.
    const SURFACES_KEPT: usize = 4;

    pub fn surface(&self, seconds: f64) -> Arc<Surface> {
        let mut surfaces = self.surfaces.lock().unwrap_or_else(PoisonError::into_inner);
        let surface = match surfaces.iter().rposition(|surface| surface.seconds() == seconds) {
            Some(index) => surfaces.remove(index),
            None => Arc::new(self.sea.at(seconds)),
        };
        if surfaces.len() == Self::SURFACES_KEPT {
            surfaces.remove(0);
        }
        surfaces.push(surface.clone());
        surface
    }

    /// The state that `ocean` and `weather` ask for, or `None` if `current` is that already.
    fn follow(current: Option<&Self>, ocean: &Ocean, weather: &Weather, now: f64) -> Result<Option<Self>, OutOfRange> {
        ocean.optics.validate()?;
        let target = || SeaState { wind: weather.wind, waves: ocean.waves.clone() };
        // A clock set back to before a change would undo it, so the change completes at once instead.
        let current = current.filter(|it| it.sea.seed() == ocean.seed && it.change_began.is_none_or(|at| at <= now));
        let (sea, change_began) = match current {
            None => (Sea::new(ocean.seed, target())?, None),
            Some(it) if it.target.wind != weather.wind || it.target.waves != ocean.waves => {
                (it.sea.changing_to(target(), now, weather.transition_seconds)?, Some(now))
            }
            Some(it) if it.optics != ocean.optics => (it.sea.clone(), it.change_began),
            Some(_) => return Ok(None),
        };
        Ok(Some(Self { sea, optics: ocean.optics, target: target(), change_began, surfaces: Mutex::default() }))
    }
}

/// The height of the ocean's [`Transform`], m, if that is finite. Queries read this copy, so that a system can both
/// ask about the water and move things.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct StillLevel(pub f32);

pub(super) fn follow_level(
    mut commands: Commands,
    oceans: Query<(Entity, Option<&StillLevel>), With<Ocean>>,
    transforms: TransformHelper,
) {
    for (entity, known) in &oceans {
        let level = transforms.compute_global_transform(entity).map_or(f32::NAN, |place| place.translation().y);
        if !level.is_finite() {
            warn_once!("The Transform of Ocean {entity} has y = {level}: there is no water until it is finite");
            commands.entity(entity).try_remove::<StillLevel>();
        } else if known != Some(&StillLevel(level)) {
            commands.entity(entity).try_insert(StillLevel(level));
        }
    }
}

pub(super) fn follow_description(
    mut commands: Commands,
    oceans: Query<(Entity, &Ocean, Option<&OceanState>)>,
    former: Query<Entity, (With<OceanState>, Without<Ocean>)>,
    weather: Res<Weather>,
    clock: Res<WaterClock>,
    stats: Res<WaterStats>,
    mut last_refusal: Local<Option<(Entity, &'static str)>>,
) {
    let _timer = stats.time();
    for entity in &former {
        commands.entity(entity).try_remove::<OceanState>();
    }
    let Some((entity, ocean, current)) = oceans.iter().max_by_key(|(_, _, current)| current.is_some()) else { return };
    if oceans.iter().len() > 1 {
        warn_once!("A world has one Ocean, and {entity} is it: despawn the others");
    }
    match OceanState::follow(current, ocean, &weather, clock.now()) {
        Ok(next) => {
            *last_refusal = None;
            if let Some(next) = next {
                commands.entity(entity).try_insert(next);
            }
        }
        Err(error) => {
            if last_refusal.replace((entity, error.field)) != Some((entity, error.field)) {
                warn!("Ocean {entity} keeps its last valid state: {error}");
            }
        }
    }
}
