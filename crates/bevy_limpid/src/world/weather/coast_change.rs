//! What the coast is baked for, and when its surf fades from one bake to the next.
//!
//! A bake is slow, and only two surfs can be mixed. So the coast follows the tide and the wind in steps. Their schedule
//! does not depend on how long a bake takes, so that all machines agree.

use bevy::prelude::*;
use limpid_core::OutOfRange;

use super::history::{REST, Span, check_time};
use super::sea_change::{SeaChange, Setting};
use crate::world::clock::Pace;
use crate::world::space::LEVELS;

/// A tide is baked for multiples of this height, m.
const TIDE_STEP: f32 = 0.2;
/// It is baked again once it is this far from the last, m. That is over half a step, so that a level near the midpoint
/// does not bake again and again.
const TIDE_SLACK: f32 = 0.15;
/// How long the surf takes to follow a tide or a drifting wind, s.
const DRIFT_SECONDS: f64 = 8.0;
/// How long the surf takes to catch up with a sudden change that it has missed, s.
const STEP_SECONDS: f64 = 4.0;

/// What a surf is baked for.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct Shore {
    pub setting: Setting,
    /// The still level, m.
    pub level: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct CoastChange {
    /// The level that the water maps are baked for, m.
    pub level: f32,
    /// When that was picked, s.
    level_since: f64,
    /// Whether the ocean's level is changing gradually, so that `level` is only near it.
    is_tide: bool,
    from: Shore,
    to: Shore,
    /// When the fade was decided on, s.
    pub planned_at: f64,
    pub fade: Span,
}

/// How much of a change of this length, s, is left for baking before the fade starts.
fn time_to_bake(duration: f64) -> f64 {
    (0.25 * duration).min(2.0)
}

impl CoastChange {
    pub fn steady(shore: Shore) -> Self {
        Self {
            level: shore.level,
            level_since: 0.0,
            is_tide: false,
            from: shore,
            to: shore,
            planned_at: 0.0,
            fade: default(),
        }
    }

    /// Before and after the fade.
    pub fn ends(&self) -> [Shore; 2] {
        [self.from, self.to]
    }

    /// Updates the level to bake for. Returns whether the ocean jumped to `level` from `before`, rather than moving as
    /// a tide.
    pub fn track_level(&mut self, level: f32, before: Option<f32>, moved_at: &mut Option<f64>, now: f64) -> bool {
        let (before, then) = (before.unwrap_or(level), moved_at.unwrap_or(now));
        let step = (level - before).abs();
        let was_moving = moved_at.is_some() && (0.0..REST).contains(&(now - then));
        let has_stopped = step == 0.0 && !was_moving && moved_at.take().is_some();
        if step > 0.0 {
            *moved_at = Some(now);
        }
        let is_creeping = step > 0.0 && step < TIDE_STEP && (was_moving || self.is_tide);
        let overshoot = (level - self.level).abs() - TIDE_SLACK;
        self.is_tide = is_creeping || (self.is_tide && overshoot <= 0.0 && !has_stopped);
        if self.is_tide && overshoot > 0.0 {
            // When it crossed the mark between two frames, which is the same at any frame rate.
            self.level_since = now.lerp(then, (overshoot / step).min(1.0).into());
            self.level = (level / TIDE_STEP).round() * TIDE_STEP;
        } else if !self.is_tide && self.level != level {
            (self.level, self.level_since) = (level, if has_stopped { then + REST } else { now });
            return !has_stopped;
        }
        false
    }

    /// Redirects a fade that is under way to whichever of its ends is more like `setting`, and makes it last at most
    /// `duration`.
    pub fn interrupt(&mut self, setting: Setting, duration: f64, now: f64) {
        let mut progress = f64::from(self.fade.progress(now));
        if progress == 1.0 {
            return;
        }
        let [from, to] = self.ends().map(|end| end.setting.distance(setting) + (end.level - self.level).abs());
        if from < to {
            (self.from, self.to, progress, self.fade.duration) = (self.to, self.from, 1.0 - progress, duration);
        }
        self.fade.duration = self.fade.duration.min(duration);
        self.fade.start = match progress > 0.0 {
            true => now - progress * self.fade.duration,
            false => self.fade.start.min(now + time_to_bake(duration)),
        };
    }

    /// Schedules the next fade, once the last has ended. `transition` is the weather's, s.
    pub fn schedule_fade(&mut self, sea: &SeaChange, transition: f64, pace: &Pace) {
        let (now, target) = (pace.now(), Shore { setting: sea.to, level: self.level });
        if self.fade.is_long_over(now) {
            (self.from, self.fade.duration) = (self.to, 0.0);
        }
        if self.fade.progress(now) < 1.0 || self.to == target {
            return;
        }
        let (is_other_sea, is_other_level) = (self.to.setting != sea.to, self.to.level != self.level);
        let after = |cause: f64| cause.max(self.fade.end()).min(now);
        let drift = if is_other_sea { sea.span.duration.max(DRIFT_SECONDS) } else { DRIFT_SECONDS };
        let will_do = !is_other_level && self.to.setting.is_near(sea.to);
        let (planned_at, duration) = if is_other_sea && !sea.is_drift {
            let from = after(sea.span.start);
            (from, (sea.span.end() - from).clamp(sea.span.duration.min(STEP_SECONDS), sea.span.duration))
        } else if will_do && now < sea.span.start + REST {
            return;
        } else if pace.is_paused() {
            (now, 0.0)
        } else if is_other_level {
            (after(self.level_since), if self.is_tide { drift } else { transition.min(STEP_SECONDS) })
        } else {
            (after(sea.span.start + if will_do { REST } else { 0.0 }), drift)
        };
        let wait = time_to_bake(duration);
        let fade = Span { start: planned_at + wait, duration: duration - wait };
        *self = Self { from: self.to, to: target, planned_at, fade, ..*self };
    }

    pub fn validate(&self) -> Result<(), OutOfRange> {
        for end in self.ends() {
            end.setting.wind.validate().and(OutOfRange::check("level", end.level, LEVELS))?;
        }
        check_time("level_since", self.level_since).and(check_time("planned_at", self.planned_at))?;
        OutOfRange::check("level", self.level, LEVELS).and(self.fade.validate())
    }
}
