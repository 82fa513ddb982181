//! Floating bodies against the laws of hydrostatics and drag.

mod boats;
mod meshes;
mod motion;
mod places;
mod statics;

use std::sync::Arc;

use limpid_core::floating::{Body, Loads, Shape, advance, loads};
use limpid_core::glam::{DVec3, Quat, Vec3};
use limpid_core::{FRESH_WATER, Ground, Waters, Waves, Wind};

const GRAVITY: f32 = 9.81;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mover {
    /// `advance`, in the water.
    Own,
    /// An integrator that knows nothing of the water but its `loads`, as a physics engine would.
    Engine,
}

const MOVERS: [Mover; 2] = [Mover::Own, Mover::Engine];

/// One body in some water, with a clock.
struct Trial {
    body: Body,
    waters: Arc<Waters>,
    mover: Mover,
    step_seconds: f32,
    seconds: f64,
    /// In the body's own axes.
    push: Loads,
    /// The water's, in the last step.
    loads: Loads,
}

impl Trial {
    /// In a flat ocean, at 60 steps a second.
    fn new(body: Body, mover: Mover) -> Self {
        let (push, loads) = Default::default();
        Self { body, waters: ocean(0.0, Waves::default()), mover, step_seconds: 1.0 / 60.0, seconds: 0.0, push, loads }
    }

    fn step(&mut self) {
        let (water, rotation) = (self.waters.at(self.seconds), self.body.motion.rotation);
        let push = Loads { force: rotation * self.push.force, torque: rotation * self.push.torque, submerged: 0.0 };
        let bodies = std::slice::from_mut(&mut self.body);
        if self.mover == Mover::Own {
            self.loads = advance(bodies, &[push], Some(&water), self.step_seconds)[0];
        } else {
            self.loads = loads(bodies, &water, self.step_seconds)[0];
            let both = Loads { force: push.force + self.loads.force, torque: push.torque + self.loads.torque, ..push };
            advance(bodies, &[both], None, self.step_seconds);
        }
        self.seconds += f64::from(self.step_seconds);
    }

    /// Runs on, and measures something after each step.
    fn record<T>(&mut self, seconds: f32, measure: impl Fn(&Self) -> T) -> Vec<T> {
        let steps = 0..(seconds / self.step_seconds).round() as u32;
        let step = |_| {
            self.step();
            measure(self)
        };
        steps.map(step).collect()
    }

    fn after(mut self, seconds: f32) -> Self {
        self.record(seconds, |_| ());
        self
    }

    /// How far the body's Y is from the world's, degrees.
    fn tilt(&self) -> f32 {
        let up = self.body.motion.rotation * Vec3::Y;
        up.with_y(0.0).length().atan2(up.y).to_degrees()
    }

    fn height(&self) -> f32 {
        self.body.motion.position.y as f32
    }

    #[track_caller]
    fn assert_at_rest(&self) {
        let motion = self.body.motion;
        assert!(motion.velocity.length() < 0.01 && motion.spin.length() < 0.02, "{:?}: {motion:?}", self.mover);
    }
}

/// Of fresh water, so that the shares under water are round.
fn ocean(force: f32, waves: Waves) -> Arc<Waters> {
    ocean_of(FRESH_WATER, force, waves)
}

fn ocean_of(density: f32, force: f32, waves: Waves) -> Arc<Waters> {
    let bodies = vec![Some(limpid_core::Body { density, ..limpid_core::Body::open_sea(0.0) })];
    Arc::new(Waters::new(crate::sea(Wind::beaufort(force), waves), Ground::default(), bodies, Vec::new()))
}

/// Upright, with its origin at a height.
fn body(shape: Option<Shape>, density: f32, height: f32) -> Body {
    Body::new(Arc::new(shape.unwrap()), density, DVec3::Y * f64::from(height), Quat::IDENTITY)
}

fn turned(mut body: Body, turn: Vec3) -> Body {
    body.motion.rotation = Quat::from_scaled_axis(turn);
    body
}

fn greatest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::MIN, f32::max)
}

#[track_caller]
fn assert_within(share: f64, measured: f32, expected: f32, what: &str) {
    crate::assert_within(share, measured.into(), expected.into(), what);
}
