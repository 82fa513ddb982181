//! The record of a change of weather that is under way.
//!
//! The sky, the sea and the surf are functions of this record and the clock. It is kept in the game's own `Weather`
//! and `Ocean`, so whatever saves or sends those takes the change along.

mod coast;
mod sea;
mod sky;
#[cfg(test)]
mod tests;
mod waves;

use std::hash::{BuildHasher, RandomState};

use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::OutOfRange;

pub(super) use self::coast::{CoastChange, Shore};
pub(super) use self::sea::{SeaChange, Setting};
use self::sky::SkyChange;
pub(super) use self::waves::KnownWaves;
pub use self::waves::WavesHistory;
use super::clock::Pace;
use super::ocean::{KnownOcean, OceanNow};
use super::survey::Survey;
use crate::{Conditions, Ocean, Weather};

/// What has not changed for this long, s, is at rest.
const REST: f64 = 10.0;

/// Where a [`Weather`] has come from, and when it set out. Limpid fills it in; a game leaves it at its default.
///
/// It is what lets a save, or a client, take up a change half way. It does not count when weathers are compared.
#[derive(Clone, Copy, Debug, Default, Reflect)]
#[reflect(Default)]
pub struct WeatherHistory(Option<History>);

impl PartialEq for WeatherHistory {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(super) struct History {
    /// The world that last wrote it.
    author: u64,
    sky: SkyChange,
    pub sea: SeaChange,
    pub coast: CoastChange,
}

impl History {
    fn steady(author: u64, weather: &Weather, setting: Setting, level: f32) -> Self {
        let coast = CoastChange::steady(Shore { setting, level });
        Self { author, sky: SkyChange::steady(weather), sea: SeaChange::steady(setting), coast }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        self.sky.validate().and(self.sea.validate()).and(self.coast.validate())
    }
}

/// When a change starts and how long it takes, s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(super) struct Span {
    pub start: f64,
    pub duration: f64,
}

impl Span {
    fn end(self) -> f64 {
        self.start + self.duration
    }

    /// From 0 to 1.
    pub fn progress(self, now: f64) -> f32 {
        if self.duration > 0.0 { ((now - self.start) / self.duration).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    /// Whether it ended so long ago that no forecast or late client still asks about it.
    fn is_long_over(self, now: f64) -> bool {
        self.duration > 0.0 && now > self.end() + REST
    }

    fn validate(self) -> Result<(), OutOfRange> {
        check_time("start", self.start)?;
        OutOfRange::check("duration", self.duration as f32, 0.0..=2e6)
    }
}

/// Beyond this range of seconds, an `f64` no longer tells one frame from the next.
fn check_time(field: &'static str, seconds: f64) -> Result<(), OutOfRange> {
    OutOfRange::check(field, seconds as f32, -1e14..=1e14)
}

/// This world's history, and what it last saw of the game's side.
#[derive(Resource)]
pub(crate) struct Chronicle {
    pub(super) history: History,
    /// The last valid one.
    pub(super) weather: Weather,
    has_begun: bool,
    /// The last history that was taken over, until the game changes the weather itself.
    taken: Option<History>,
    ocean: Option<OceanNow>,
    had_water: bool,
    /// When the ocean's level last moved, s, until it comes to rest.
    level_moved_at: Option<f64>,
}

impl Default for Chronicle {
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

impl Chronicle {
    /// How far the air has moved, m.
    pub fn air_drift(&self, now: f64) -> DVec2 {
        self.history.sky.drift(now)
    }

    /// Takes over a history that has come from a server or a save, and says whether it did.
    ///
    /// An old one of this world's own is a save only if the clock came with it. Otherwise the game has put back a
    /// `Weather` that it kept, and that is a change like any other.
    fn adopt(&mut self, given: WeatherHistory, pace: &Pace) -> bool {
        let author = self.history.author;
        let is_new = |it: &History| *it != self.history && (it.author != author || pace.has_jumped());
        // A server's clock can come after its weather, whose change this world's own clock had left far behind.
        let is_back_in = |it: &History| pace.has_gone_back() && pace.now() > it.sea.span.start - REST;
        let Some(given) = given.0.filter(is_new).or(self.taken.filter(is_back_in)) else { return false };
        if let Err(error) = given.validate() {
            warn_once!("The water ignores the `history` of a Weather, which is damaged: {error}");
            return false;
        }
        (self.history, self.taken) = (History { author, ..given }, Some(given));
        true
    }

    /// Records what the game has changed. Says whether it would wait for the coast to follow.
    fn follow(&mut self, given: WeatherHistory, known: &KnownOcean, pace: &Pace) -> bool {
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
        let is_changed = setting != sea.to;
        if sky.follow(weather, now, is_rewound) || is_changed || is_rewound {
            self.taken = None;
        }
        // Water that nobody has seen has nothing to change from.
        if (is_changed && (is_new_ocean || !had_water)) || (is_rewound && now < sea.span.start) {
            (*sea, *coast) = (SeaChange::steady(setting), CoastChange::steady(Shore { setting, level }));
        } else if is_changed {
            sea.set_out(setting, weather.transition_seconds, pace);
        }
        sea.forget(now);

        let has_stepped = coast.follow_level(level, same_ocean.map(|it| it.level), level_moved_at, now);
        if (has_stepped && is_new_ocean && !is_adopted) || (is_rewound && now < coast.planned_at) {
            *coast = CoastChange::steady(Shore { setting, level });
        }
        let is_sudden = has_stepped || (is_changed && !sea.is_drift);
        if is_sudden {
            coast.interrupt(setting, weather.transition_seconds.into(), now);
        }
        coast.follow(sea, weather.transition_seconds.into(), pace);
        is_sudden || is_new_ocean || is_new_source || pace.has_jumped()
    }
}

pub(super) fn follow(
    (mut weather, mut conditions): (ResMut<Weather>, ResMut<Conditions>),
    (mut chronicle, mut known, mut survey): (ResMut<Chronicle>, ResMut<KnownOcean>, ResMut<Survey>),
    mut oceans: Query<&mut Ocean>,
    pace: Pace,
) {
    match weather.validate() {
        Ok(()) => chronicle.weather = *weather,
        Err(error) => warn_once!("The water ignores a change to the Weather: {error}"),
    }
    survey.is_awaited |= chronicle.follow(weather.history, &known, &pace);

    let history = &chronicle.history;
    conditions.set_if_neq(history.sky.at(pace.now()));
    if weather.history.0 != Some(*history) {
        weather.history.0 = Some(*history);
    }
    let settings = history.sea.shares().map(|(it, _)| it).chain(history.coast.ends().map(|it| it.setting));
    let ocean = known.now.and_then(|it| oceans.get_mut(it.entity).ok());
    known.waves.keep(&settings.map(|it| it.waves).collect::<Vec<_>>(), ocean);
}
