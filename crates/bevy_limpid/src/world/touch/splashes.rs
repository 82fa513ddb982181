//! The spray, bubbles and ripples of each kind of splash. Shapes and amounts are set by eye.

use std::f32::consts::TAU;

use bevy::math::DVec3;
use bevy::prelude::*;

use super::{Burst, Disturbances, Footprint, GRAVITY, Stamp, TICK_RATE};

/// Where and when a splash starts.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// On the surface.
    pub origin: DVec3,
    pub seconds: f64,
    /// Multiplies the number of drops.
    pub amount: f32,
    /// Distinguishes it from other splashes in the same tick.
    pub seed: u32,
}

impl Source {
    fn burst(&self, index: u32) -> Burst {
        let seed = bevy::platform::hash::fixed_hash_one((super::tick_at(self.seconds), self.seed, index)) as u32;
        Burst { origin: self.origin, birth: self.seconds, amount: self.amount.min(1.0), seed, ..default() }
    }

    /// The number of bursts to make, where the natural amount would have `count`.
    fn count(&self, count: f32) -> u32 {
        (count * self.amount.max(1.0)).ceil().min(32.0) as u32 * u32::from(self.amount > 0.0)
    }
}

impl Disturbances {
    /// Adds a burst of drops, and a ripple where some of them will come down.
    fn throw(&mut self, burst: Burst) {
        let chance = |byte: usize| f32::from(burst.seed.to_le_bytes()[byte]) / 255.0;
        let (outward, share) = (Vec2::from_angle(TAU * chance(0)), 0.4 + 0.6 * chance(1));
        // Drag takes about a tenth off the time aloft, and a third off the way.
        let aloft = 0.9 * 2.0 * share * burst.velocity.y / GRAVITY;
        let way = 0.67 * aloft * share * (burst.velocity.xz() + outward * burst.outward);
        let landing = burst.origin.xz() + (outward * burst.ring.reach(outward) + way).as_dvec2();
        let radius = 4.0 * burst.drop_radius + 0.07 * burst.velocity.y;
        let dent = Footprint::round(landing, radius, 0.3 * burst.amount * radius.powi(3));
        let (after, foam) = (Footprint { volume: 0.0, ..dent }, 0.7 * burst.amount);
        self.schedule(burst.birth + f64::from(aloft), Stamp { before: dent, after, speed: 0.0, foam });
        self.bursts.push_back(burst);
    }

    /// Something with this outline hits the water, with a velocity through it, m/s. It throws up a crown, and opens
    /// a cavity that closes in a jet.
    pub(super) fn splash_down(&mut self, source: Source, ring: Footprint, velocity: Vec3) {
        let (radius, impact) =
            (ring.radii.element_product().sqrt(), (-velocity.y).max(0.0) + 0.3 * velocity.xz().length());
        // A small thing has too little water round it to throw far.
        let launch = (1.2 + 0.75 * impact).min(2.0 * impact).min(3.0 + 14.0 * radius.sqrt()).min(12.0);
        let drop_radius = 0.006 + 0.022 * (radius * launch / 2.0).sqrt().min(2.0);
        let bursts = source.count((1.0 + 1.3 * impact * radius.sqrt()).min(16.0));
        let crown = |index: u32| Burst {
            seconds: (0.7 * radius / impact.max(1.0)).clamp(0.04, 0.3),
            ring,
            velocity: (0.35 * velocity).with_y(launch),
            outward: 0.38 * launch,
            drop_radius,
            ..source.burst(index)
        };
        (0..bursts).for_each(|index| self.throw(crown(index)));
        self.bursts.extend((bursts > 0).then(|| Burst { is_sheet: true, ..crown(99) }));
        // A cavity opens above a Froude number of about 2, and closes in about 2 √(r/g) (Duclaux et al. 2007).
        let cavity = (-velocity.y / (GRAVITY * radius).sqrt() - 1.5).clamp(0.0, 4.0) / 4.0;
        for index in 0..source.count(cavity * bursts as f32 / 3.0) {
            self.throw(Burst {
                birth: source.seconds + f64::from(2.0 * (radius / GRAVITY).sqrt()),
                seconds: 0.15,
                ring: Footprint::round(ring.centre, 0.25 * radius, 0.0),
                velocity: Vec3::Y * launch * (0.7 + 0.4 * cavity),
                outward: 0.07 * launch,
                drop_radius,
                ..source.burst(100 + index)
            });
        }
        for index in 0..source.count(bursts as f32 / 1.5) {
            let depth = (radius * (1.5 + 9.0 * cavity)).min(3.0);
            self.bursts.push_back(Burst { seconds: 0.25, ring, drop_radius, depth, ..source.burst(200 + index) });
        }
        let wide = Footprint { radii: 1.25 * ring.radii + 0.04, volume: 0.0, ..ring };
        let crater = Footprint { volume: 6.0 * cavity * (radius + 0.03).powi(3), ..wide };
        let foam = (impact / 4.0).min(1.0) * source.amount.min(1.0);
        self.schedule(source.seconds, Stamp { before: crater, after: wide, speed: 0.0, foam });
    }

    /// One tick of the sheets that a hull throws to either side, and of the bubbles that it leaves. `through` is its
    /// velocity through the water, and `over` that over the ground, m/s.
    pub(super) fn cleave(&mut self, source: Source, hull: Footprint, through: Vec2, over: Vec2) {
        let (ahead, speed) = through.normalize_and_length();
        let (length, beam) = (hull.reach(ahead), hull.reach(ahead.perp()));
        // A fine bow parts the water, and a blunt one throws it. Water cannot rise higher than its velocity head.
        let bluntness = (beam / length).clamp(0.3, 0.8);
        let launch = (speed * (0.35 + 0.55 * bluntness)).min(2.0 + 8.0 * beam.sqrt()).min(9.0);
        let amount = source.amount * ((speed - 1.5) / 3.0).clamp(0.0, 1.0) * (hull.thickness() / 0.1).min(1.0);
        if amount < 0.02 {
            return;
        }
        let source = Source { amount, ..source };
        let drop_radius = 0.006 + 0.016 * (beam * launch / 2.0).sqrt().min(2.5);
        let moving = Burst { seconds: TICK_RATE.recip() as f32, carried: over, drop_radius, ..default() };
        for (index, side) in [(0, -ahead.perp()), (1, ahead.perp())] {
            let (own, shoulder) = (source.burst(index), 0.88 * length * ahead + 0.5 * beam * side);
            let thrown = over - 0.45 * through + launch * side;
            self.throw(Burst {
                origin: source.origin + vec3(shoulder.x, 0.0, shoulder.y).as_dvec3(),
                ring: Footprint {
                    axis: (0.8 * beam * side - 0.5 * length * ahead).normalize(),
                    radii: vec2(0.26 * length.hypot(beam), 0.06 * beam),
                    ..hull
                },
                velocity: vec3(thrown.x, launch, thrown.y),
                outward: 0.12 * launch,
                birth: own.birth,
                amount: own.amount,
                seed: own.seed,
                ..moving
            });
        }
        let own = source.burst(2);
        let stern = source.origin - (0.7 * length * vec3(ahead.x, 0.0, ahead.y)).as_dvec3();
        let (ring, depth) = (Footprint::round(stern.xz(), 0.7 * beam, 0.0), 2.5 * hull.thickness());
        let (birth, amount, seed) = (own.birth, 0.5 * own.amount, own.seed);
        self.bursts.push_back(Burst { origin: stern, ring, depth, birth, amount, seed, ..moving });
    }

    /// Spray from a crest of height `crest`, m, that hits `length` metres of a rock facing `seaward`.
    pub(super) fn dash(&mut self, source: Source, seaward: Vec2, crest: f32, length: f32) {
        // A wave that meets a wall rises several times its own height.
        let launch = (2.0 * (2.0 * GRAVITY * crest).sqrt()).min(12.0);
        for index in 0..source.count(1.0 + 4.0 * crest.min(1.5)) {
            self.throw(Burst {
                seconds: 0.45,
                ring: Footprint { axis: seaward, radii: vec2(0.3, 0.5 * length), ..default() },
                velocity: launch * vec3(0.08 * seaward.x, 1.0, 0.08 * seaward.y),
                outward: 0.16 * launch,
                drop_radius: 0.03 + 0.055 * crest.min(1.5),
                ..source.burst(index)
            });
        }
    }
}
