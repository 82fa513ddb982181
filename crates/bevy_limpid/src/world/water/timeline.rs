//! Records the game's changes to the weather and the ocean in the history, and adopts one from a save or a server.

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;

use super::baker::Baker;
use super::ocean::{KnownOcean, Ocean, OceanNow};
use crate::world::clock::Pace;
use crate::world::weather::{
    AirDrift, CoastChange, Conditions, History, REST, SeaChange, Setting, Shore, Weather, WeatherHistory,
};

/// This world's history, and the weather and the ocean as it last saw them.
#[derive(Resource)]
pub(super) struct Timeline {
    pub(super) history: History,
    /// The last valid weather.
    pub(super) weather: Weather,
    has_begun: bool,
    /// The last history that was adopted. It is dropped when the game changes the weather itself.
    taken: Option<History>,
    ocean: Option<OceanNow>,
    had_water: bool,
    /// When the ocean's level last moved, s, until it comes to rest.
    level_moved_at: Option<f64>,
}

impl Default for Timeline {
    fn default() -> Self {
        let weather = Weather::default();
        Self {
            history: History::steady(RandomState::new().hash_one(()), &weather, Setting::default(), 0.0),
            weather,
            has_begun: false,
            taken: None,
            ocean: None,
            had_water: false,
            level_moved_at: None,
        }
    }
}

impl Timeline {
    /// Adopts a history that has come from a server or a save, and returns whether it did.
    ///
    /// An old history of this world's own counts as a save only if the clock jumped too. Otherwise the game has put
    /// back a `Weather` that it kept, and that is an ordinary change.
    fn adopt(&mut self, given: WeatherHistory, pace: &Pace) -> bool {
        let author = self.history.author;
        let is_new = |it: &History| *it != self.history && (it.author != author || pace.has_jumped());
        // A server's clock can arrive after its weather. By this world's old clock the change was long over, so it is
        // adopted again when the clock goes back.
        let is_back_in = |it: &History| pace.has_gone_back() && pace.now() > it.sea.span.start - REST;
        let Some(given) = given.0.filter(is_new).or(self.taken.filter(is_back_in)) else { return false };
        if let Err(error) = given.validate() {
            warn_once!("The water ignores the `history` of a Weather, which is damaged: {error}");
            return false;
        }
        (self.history, self.taken) = (History { author, ..given }, Some(given));
        true
    }

    /// Records what the game has changed. Returns whether the change is sudden enough that a game would wait for the
    /// bake.
    fn record(&mut self, given: WeatherHistory, known: &KnownOcean, pace: &Pace) -> bool {
        let (now, source) = (pace.now(), self.taken.map(|it| it.author));
        let is_adopted = self.adopt(given, pace);
        let is_new_source = source != self.taken.map(|it| it.author);
        let Self { history, weather, level_moved_at, .. } = self;
        let (ocean, former) = (known.now, std::mem::replace(&mut self.ocean, known.now));
        let same_ocean = former.filter(|former| ocean.is_some_and(|it| it.is(former)));
        let is_new_ocean = ocean.is_some() && same_ocean.is_none();
        let had_water = std::mem::replace(&mut self.had_water, known.has_water);

        // A server's Ocean may come before or after its Weather, so only an edit of the waves counts as a change.
        let is_edited = |it: &OceanNow| !is_adopted && same_ocean.is_none_or(|former| former.waves != it.waves);
        let waves = ocean.filter(is_edited).map_or(history.sea.to.waves, |it| it.waves);
        let setting = Setting { wind: weather.wind, waves };
        let level = ocean.map_or(history.coast.level, |it| it.level);
        if !std::mem::replace(&mut self.has_begun, true) && !is_adopted {
            *history = History::steady(history.author, weather, setting, level);
        }
        if is_adopted || is_new_ocean || pace.has_jumped() {
            *level_moved_at = None;
        }

        let History { sky, sea, coast, .. } = history;
        // A clock set back to before a change would undo it, so the change completes at once instead.
        let is_rewound = pace.has_gone_back() && !is_adopted;
        let can_wait = had_water && !is_new_ocean && sea.can_wait_for(setting, weather.transition_seconds, pace);
        let setting = if can_wait { sea.to } else { setting };
        let is_changed = setting != sea.to;
        if sky.change_to(weather, now, is_rewound) || is_changed || is_rewound {
            self.taken = None;
        }
        // New water starts in its final state, with no transition.
        if (is_changed && (is_new_ocean || !had_water)) || (is_rewound && now < sea.span.start) {
            (*sea, *coast) = (SeaChange::steady(setting), CoastChange::steady(Shore { setting, level }));
        } else if is_changed {
            sea.set_out(setting, weather.transition_seconds, pace);
        }
        sea.forget(now);

        let has_stepped = coast.track_level(level, same_ocean.map(|it| it.level), level_moved_at, now);
        if (has_stepped && is_new_ocean && !is_adopted) || (is_rewound && now < coast.planned_at) {
            *coast = CoastChange::steady(Shore { setting, level });
        }
        let is_sudden = has_stepped || (is_changed && !sea.is_drift);
        if is_sudden {
            coast.interrupt(setting, weather.transition_seconds.into(), now);
        }
        coast.schedule_fade(sea, weather.transition_seconds.into(), pace);
        is_sudden || is_new_ocean || is_new_source || pace.has_jumped()
    }
}

pub(super) fn update_history(
    (mut weather, mut conditions, mut drift): (ResMut<Weather>, ResMut<Conditions>, ResMut<AirDrift>),
    (mut timeline, mut known, mut baker): (ResMut<Timeline>, ResMut<KnownOcean>, ResMut<Baker>),
    mut oceans: Query<&mut Ocean>,
    pace: Pace,
) {
    match weather.validate() {
        Ok(()) => timeline.weather = *weather,
        Err(error) => warn_once!("The water ignores a change to the Weather: {error}"),
    }
    baker.is_awaited |= timeline.record(weather.history, &known, &pace);

    let history = &timeline.history;
    conditions.set_if_neq(history.sky.at(pace.now()));
    drift.0 = history.sky.drift(pace.now());
    if weather.history.0 != Some(*history) {
        weather.history.0 = Some(*history);
    }
    let settings = history.sea.shares().map(|(it, _)| it).chain(history.coast.ends().map(|it| it.setting));
    let ocean = known.now.and_then(|it| oceans.get_mut(it.entity).ok());
    known.waves.keep(&settings.map(|it| it.waves).collect::<Vec<_>>(), ocean);
}
