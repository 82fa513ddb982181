//! What one part of a thing does to the water in one tick.

use std::f32::consts::PI;

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::FRESH_WATER;

use super::footprint::{Plane, Wetting};
use super::{Disturber, Footprint, GRAVITY, Stamp};

/// The least speed into the water that splashes, m/s: for a dry thing, and for one that is already wet. Set by eye.
const LEAST_IMPACT: [f32; 2] = [0.9, 1.6];

/// One part's motion over a tick, or over the part of a tick that has passed.
pub(super) struct Move {
    pub before: Wetting,
    pub after: Wetting,
    pub seconds: f32,
    pub water: Plane,
}

impl Move {
    pub fn over_ground(&self) -> Vec2 {
        (self.after.footprint.centre - self.before.footprint.centre).as_vec2() / self.seconds
    }

    /// Its velocity through the water, m/s.
    pub fn velocity(&self) -> Vec3 {
        let level = self.over_ground() - self.water.velocity.xz();
        vec3(level.x, (self.after.middle - self.before.middle) / self.seconds, level.y)
    }

    pub fn stamps(&self, disturber: &Disturber) -> impl Iterator<Item = Stamp> + use<> {
        let whole = self.stamp(disturber);
        whole.into_iter().chain(whole.and_then(|whole| self.stem(&whole)))
    }

    /// An extra stamp for the bow, which an ellipse is too smooth to show. Water piles up there to a fraction of the
    /// velocity head, v² / 2g. The fractions are set by eye.
    fn stem(&self, whole: &Stamp) -> Option<Stamp> {
        let ahead = self.velocity().xz().try_normalize().filter(|_| self.after.pierces_surface())?;
        let heap = |hull: &Footprint| {
            let (length, radius) = (hull.reach(ahead), 0.4 * hull.reach(ahead.perp()));
            let head = (0.25 * whole.speed.powi(2) / GRAVITY).min(1.2 * hull.thickness());
            Footprint::round(
                hull.centre + (ahead * (1.1 * length - radius)).as_dvec2(),
                radius,
                PI * radius * radius * head,
            )
        };
        (whole.speed > 0.8).then(|| Stamp { before: heap(&whole.before), after: heap(&whole.after), ..*whole })
    }

    fn stamp(&self, disturber: &Disturber) -> Option<Stamp> {
        /// Slower things, m/s, make no ripple that shows; nor do things that displace less, m.
        const SLOWEST: f32 = 0.004;
        const THINNEST: f32 = 2e-4;
        let scaled = |it: Footprint| Footprint { volume: it.volume * disturber.waves, ..it };
        let (mut before, after, speed) =
            (scaled(self.before.felt()), scaled(self.after.felt()), self.velocity().length());
        before.centre += (self.water.velocity.xz() * self.seconds).as_dvec2();
        // Bow waves start to break, and a stern to draw in air, at about 1 m/s. Set by eye.
        let turbulence = ((speed - 0.7) / 3.3).clamp(0.0, 1.0) * (after.thickness() / 0.05).min(1.0);
        let foam = (disturber.foam * turbulence * f32::from(self.after.pierces_surface())).min(1.0);
        let turning = (before.reach(after.axis) - after.radii.x).abs() / self.seconds;
        let is_felt = before.thickness().max(after.thickness()) > THINNEST && speed.max(turning) > SLOWEST;
        (is_felt || foam > 0.0).then_some(Stamp { before, after, speed: self.velocity().xz().length(), foam })
    }

    /// How fast it hits the surface, m/s, if that is enough to splash.
    pub fn impact(&self) -> Option<f32> {
        let (velocity, was_wet) = (self.velocity(), self.before.is_wet());
        let impact = -velocity.y + if was_wet { 0.0 } else { 0.3 * velocity.xz().length() };
        (self.after.is_wet() && self.before.top > 0.0 && impact > LEAST_IMPACT[usize::from(was_wet)]).then_some(impact)
    }

    /// The share of its speed that a thing of this mass, kg, gives to the water that it hits. It shares its momentum with
    /// the added mass of a disc, 4/3 ρr³ (von Kármán 1929), so a light sheet hardly splashes.
    pub fn speed_passed_on(&self, mass: f32) -> f32 {
        let radius = self.after.footprint.radii.element_product().sqrt();
        (mass / (mass + 4.0 / 3.0 * FRESH_WATER * radius.powi(3))).max(0.0)
    }

    pub fn on_surface(&self) -> DVec3 {
        let DVec2 { x, y: z } = self.after.footprint.centre;
        DVec3::new(x, self.water.height_at(self.after.footprint.centre), z)
    }

    /// The kinetic energy of a ball of water as wide and as fast as the part, J.
    pub fn energy(&self) -> f32 {
        let radius = self.after.footprint.radii.element_product().sqrt();
        2.0 * FRESH_WATER * radius.powi(3) * self.velocity().length_squared()
    }
}
