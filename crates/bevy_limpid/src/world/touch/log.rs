//! The log of recent disturbances, tick by tick. Any view can draw its ripples and spray from this alone.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;

use super::Footprint;

/// Ticks in a second of the water's clock, whatever the frame rate.
pub(crate) const TICK_RATE: f64 = 30.0;

/// The last tick at or before a time. The margin covers rounding in a time that is meant to be exactly on a tick.
pub(crate) fn tick_at(seconds: f64) -> i64 {
    (seconds * TICK_RATE + 1e-4).floor() as i64
}

/// One thing's push on the water over one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    /// Where the water that it displaced a tick ago has drifted to.
    pub before: Footprint,
    pub after: Footprint,
    /// Its speed through the water, m/s.
    pub speed: f32,
    /// The foam that it leaves over `after`, from 0 to 1.
    pub foam: f32,
}

impl Stamp {
    pub fn radius(&self) -> f32 {
        self.before.radii.max(self.after.radii).max_element() + self.before.centre.distance(self.after.centre) as f32
    }
}

/// A group of drops, or of bubbles, that are launched together. The spray's WGSL describes the fields.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Burst {
    pub origin: DVec3,
    pub birth: f64,
    pub seconds: f32,
    pub ring: Footprint,
    pub velocity: Vec3,
    pub carried: Vec2,
    pub outward: f32,
    pub drop_radius: f32,
    pub amount: f32,
    pub depth: f32,
    pub seed: u32,
    pub is_sheet: bool,
}

impl Burst {
    /// No drop or bubble lasts longer, s.
    pub const LONGEST_LIFE: f64 = 3.5;
}

#[derive(Resource, Clone, Default)]
pub(crate) struct Disturbances {
    /// Goes up by one each time that the log is cleared.
    pub epoch: u32,
    /// Each tick that has any stamps, oldest first, with the height of the waves that they may make, m.
    ticks: VecDeque<(i64, Arc<[Stamp]>, f32)>,
    /// The stamps from the last tick to now.
    pub pending: Vec<Stamp>,
    pub bursts: VecDeque<Burst>,
    /// Stamps that wait for their tick.
    scheduled: Vec<(i64, Stamp)>,
    /// The time that the log is up to, s.
    pub(super) seconds: Option<f64>,
    reach: f32,
}

impl Disturbances {
    /// Nothing older shows, s.
    pub const MEMORY_SECONDS: f64 = 48.0;
    /// Beyond these counts, what looks smallest from the cameras is left out.
    const MOST_STAMPS: usize = 1024;
    const MOST_SCHEDULED: usize = 16 * Self::MOST_STAMPS;
    const MOST_BURSTS: usize = 2048;

    pub(super) fn forget(&mut self) {
        *self = Self { epoch: self.epoch.wrapping_add(1), ..default() };
    }

    /// No ripple or wake is drawn higher or lower than this, m.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    pub fn is_empty(&self) -> bool {
        self.ticks.is_empty() && self.pending.is_empty()
    }

    /// The stamps of the ticks after `after`, up to and including `last`.
    pub fn between(&self, after: i64, last: i64) -> impl Iterator<Item = &Stamp> {
        let later = self.ticks.range(self.ticks.partition_point(|(tick, ..)| *tick <= after)..);
        later.take_while(move |(tick, ..)| *tick <= last).flat_map(|(_, stamps, _)| stamps.iter())
    }

    pub(super) fn schedule(&mut self, seconds: f64, stamp: Stamp) {
        if self.scheduled.len() < Self::MOST_SCHEDULED {
            self.scheduled.push((tick_at(seconds) + 1, stamp));
        } else {
            warn_once!("Over {} drops are in the air: the newest leave no rings when they land", Self::MOST_SCHEDULED);
        }
    }

    fn thinned(mut stamps: Vec<Stamp>, eyes: &[DVec3]) -> Vec<Stamp> {
        if stamps.len() > Self::MOST_STAMPS {
            warn_once!(
                "Over {} parts disturb the water at once: those that look smallest from the cameras leave no wake",
                Self::MOST_STAMPS
            );
            stamps.sort_by_cached_key(|it| (nearest(eyes, it.after.centre) / it.radius()).to_bits());
            stamps.truncate(Self::MOST_STAMPS);
        }
        stamps
    }

    pub(super) fn close_tick(&mut self, tick: i64, mut stamps: Vec<Stamp>, eyes: &[DVec3]) {
        stamps.extend(self.scheduled.extract_if(.., |(due, _)| *due <= tick).filter(|it| it.0 == tick).map(|it| it.1));
        let stamps = Self::thinned(stamps, eyes);
        if !stamps.is_empty() {
            self.ticks.push_back((tick, stamps.as_slice().into(), height_of(&stamps)));
        }
    }

    pub(super) fn close_frame(&mut self, seconds: f64, pending: Vec<Stamp>, eyes: &[DVec3]) {
        let oldest = tick_at(seconds - Self::MEMORY_SECONDS);
        self.ticks.drain(..self.ticks.partition_point(|(tick, ..)| *tick <= oldest));
        self.bursts.retain(|burst| seconds < burst.birth + Burst::LONGEST_LIFE);
        if self.bursts.len() > Self::MOST_BURSTS {
            warn_once!(
                "There are over {} splashes at once: those that look smallest from the cameras are left out",
                Self::MOST_BURSTS
            );
            let smallness = |it: &Burst| (nearest(eyes, it.origin.xz()) / it.drop_radius).to_bits();
            self.bursts.make_contiguous().sort_by_cached_key(smallness);
            self.bursts.truncate(Self::MOST_BURSTS);
        }
        (self.seconds, self.pending) = (Some(seconds), Self::thinned(pending, eyes));
        let highest = self.ticks.iter().map(|(.., height)| *height).fold(height_of(&self.pending), f32::max);
        // Rounded up to a power of two, so that the mesh seldom changes because of it.
        self.reach = if self.is_empty() { 0.0 } else { highest.clamp(0.06, 2.0).log2().ceil().exp2() };
    }
}

/// A bound on the height of the stamps' waves, m, from the thickness and the width of what made them. Set by eye.
fn height_of(stamps: &[Stamp]) -> f32 {
    let prints = stamps.iter().flat_map(|stamp| [stamp.before, stamp.after]);
    prints.map(|it| (1.5 * it.thickness()).min(it.radii.min_element())).fold(0.0, f32::max)
}

fn nearest(eyes: &[DVec3], position: DVec2) -> f32 {
    eyes.iter().map(|eye| eye.xz().distance(position) as f32 + 1.0).fold(f32::MAX, f32::min)
}
