//! Water that falls free: where it leaves, how it flies and where it lands.

use glam::{DVec3, Vec2, Vec3};

use crate::shallows::GRAVITY;
use crate::shared::FALL_DRAG_SECONDS;

/// The depth at a brink over the critical depth (Rouse 1936).
pub(crate) const BRINK_DEPTH: f32 = 0.715;
/// A jet leaves at between these multiples of the speed at its brink, whatever Rand's law would need. That law is a fit
/// to weirs, and would have the tallest falls drop straight down.
const LAUNCH_SPEEDS: [f32; 2] = [0.6, 1.7];

/// One waterfall, of a river or of flowing water.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waterfall {
    /// At least two, in order along the lip. The sheet is stretched between them.
    pub jets: Vec<Jet>,
    /// M³/s.
    pub discharge: f32,
}

/// The water that leaves one point of a [`Waterfall`]'s lip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jet {
    /// On the surface.
    pub lip: DVec3,
    /// Along x and z as it leaves, m/s.
    pub velocity: Vec2,
    /// The depth at the lip, m.
    pub thickness: f32,
    /// For each metre of lip, m²/s.
    pub discharge: f32,
    /// From the lip down to the water or the ground that it lands on, m.
    pub drop: f32,
    /// How far out the foot of the cliff is, m. A jet that would not clear the cliff slides down it.
    pub run: f32,
}

/// The depth at which a discharge, m²/s, runs as fast as its own waves, m.
pub(crate) fn critical_depth(discharge: f32) -> f32 {
    (discharge * discharge / GRAVITY).cbrt()
}

/// How far something flies in a time, s, for each m/s that it set out with. The air slows it.
fn coasted(seconds: f32) -> f32 {
    -FALL_DRAG_SECONDS * (-seconds / FALL_DRAG_SECONDS).exp_m1()
}

/// How far it falls in that time, m.
fn fallen(seconds: f32) -> f32 {
    GRAVITY * FALL_DRAG_SECONDS * (seconds - coasted(seconds))
}

impl Jet {
    /// Sets its speed so that it lands where Rand (1955) measured, unless the water came up to the lip faster than that,
    /// at `approach`, m/s. `discharge` is that which throws it, m²/s.
    pub(crate) fn thrown(self, heading: Vec2, discharge: f32, approach: f32) -> Self {
        let (critical, height) = (critical_depth(discharge.max(1e-6)), (self.drop - self.thickness).max(0.1));
        let at_brink = (GRAVITY * critical).sqrt() / BRINK_DEPTH;
        let measured = 4.3 * height * (critical / height).powf(0.81) / coasted(self.seconds());
        let [slowest, fastest] = LAUNCH_SPEEDS.map(|share| share * at_brink);
        Self { velocity: heading * measured.clamp(slowest, fastest).max(approach - at_brink + slowest), ..self }
    }

    /// How long it falls, s.
    pub fn seconds(&self) -> f32 {
        let drop = self.drop.max(1e-3);
        let improved = |time: f32, _| time - (fallen(time) - drop) / (GRAVITY * coasted(time));
        (0..5).fold((2.0 * drop / GRAVITY).sqrt(), improved)
    }

    /// Where its water is so many seconds after it has left the lip. The plugin's WGSL does the same.
    pub fn position_at(&self, seconds: f32) -> DVec3 {
        let (speed, down) = (self.velocity.length(), fallen(seconds));
        let out = self.velocity.normalize_or_zero() * (speed * coasted(seconds)).max(self.run * down / self.drop);
        self.lip + Vec3::new(out.x, -down, out.y).as_dvec3()
    }

    /// Where it lands.
    pub fn landing(&self) -> DVec3 {
        self.position_at(self.seconds())
    }

    /// Its velocity as it lands, m/s.
    pub fn landing_velocity(&self) -> Vec3 {
        let coasted = coasted(self.seconds());
        let out = self.velocity * (1.0 - coasted / FALL_DRAG_SECONDS);
        Vec3::new(out.x, -GRAVITY * coasted, out.y)
    }
}

impl Waterfall {
    /// The middle of where it lands, by discharge.
    pub fn landing(&self) -> DVec3 {
        let weight = |jet: &Jet| f64::from(jet.discharge) + 1e-9;
        let sum: DVec3 = self.jets.iter().map(|jet| jet.landing() * weight(jet)).sum();
        sum / self.jets.iter().map(weight).sum::<f64>()
    }

    /// The power that it spends in its pool, W.
    pub fn power(&self) -> f32 {
        let drop = self.jets.iter().map(|jet| jet.drop).fold(0.0, f32::max);
        crate::FRESH_WATER * GRAVITY * self.discharge * drop
    }
}
