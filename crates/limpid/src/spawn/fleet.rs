//! Where each of a scene's objects is at any time. Floaters are simulated from time 0, so every run agrees.

use std::sync::Arc;

use bevy::math::{DVec3, Quat, Vec3};
use limpid_core::floating::{self, Body, Loads, Motion, advance};
use limpid_core::{FRESH_WATER, Playback};

use super::hulls::triangles_of;
use crate::failure::Failure;
use crate::scene::{Object, Shape};

/// Simulation steps per second of the water's clock.
const STEP_RATE: f64 = 30.0;
/// `[longest, run_up]`, s. On a jump to a time past `longest`, the simulation starts one to two `run_up`s earlier.
const REPLAY: [f64; 2] = [1200.0, 120.0];
const SHORT_REPLAY: [f64; 2] = [5.0, 2.0];
/// A mooring draws its boat back, and round, at about this many radians a second.
const MOORING_RATE: f32 = 0.7;

pub(crate) struct Fleet {
    objects: Vec<Object>,
    /// Each floating object's place in `objects`.
    afloat: Vec<usize>,
    floaters: Vec<Body>,
    /// The step at which the simulation starts. It is `None` until a time has been asked for.
    first: Option<i64>,
    /// The step that `floaters` are at, and where they were one step before.
    step: Option<i64>,
    before: Vec<Motion>,
    replay: [f64; 2],
}

impl Object {
    /// Where its own velocity takes it.
    fn on_course(&self, seconds: f64) -> Motion {
        let position = self.position + self.velocity * seconds;
        Motion { position, rotation: self.rotation, velocity: self.velocity.as_vec3(), spin: Vec3::ZERO }
    }

    /// A thing that floats keeps to its course, as under power. One that sinks is only thrown.
    fn is_under_way(&self) -> bool {
        self.velocity.with_y(0.0) != DVec3::ZERO && self.density.is_some_and(|density| density < FRESH_WATER)
    }

    /// The turn about Y, rad, that would bring it back to its first heading.
    fn off_heading(&self, rotation: Quat) -> f32 {
        let turn = self.rotation * rotation.inverse();
        2.0 * (turn.y * turn.w.signum()).atan2(turn.w.abs())
    }

    fn mooring_pull(&self, floater: &Body) -> Loads {
        let Motion { position, rotation, velocity, spin } = floater.motion;
        let pull = MOORING_RATE * (MOORING_RATE * (self.position - position).as_vec3() - 0.5 * velocity);
        let turn = MOORING_RATE * (MOORING_RATE * self.off_heading(rotation) - 0.5 * spin.y);
        let torque = Vec3::Y * floater.mass.inertia.y_axis.y * turn;
        if self.is_moored {
            Loads { force: floater.mass.kg * pull.with_y(0.0), torque, submerged: 0.0 }
        } else {
            Loads::default()
        }
    }
}

impl Fleet {
    pub fn new(objects: &[Object]) -> Result<Self, Failure> {
        let mut fleet = Self {
            objects: objects.to_vec(),
            afloat: Vec::new(),
            floaters: Vec::new(),
            first: None,
            step: None,
            before: Vec::new(),
            replay: REPLAY,
        };
        let is_mesh = |object: &&Object| matches!(object.shape, Shape::Model(_) | Shape::Boat(_));
        let meshes: Vec<&Object> = objects.iter().filter(is_mesh).filter(|object| object.density.is_some()).collect();
        let mut triangles = triangles_of(&meshes)?.into_iter();
        for (index, object) in objects.iter().enumerate() {
            let (Some(density), size) = (object.density, object.size.unwrap_or(Vec3::ONE)) else { continue };
            let shape = match object.shape {
                Shape::Box => floating::Shape::cuboid(size),
                Shape::Sphere => floating::Shape::ellipsoid(size),
                Shape::Cylinder => floating::Shape::cylinder(size),
                Shape::Model(_) | Shape::Boat(_) => {
                    triangles.next().and_then(|it| floating::Shape::from_triangles(&it))
                }
            };
            let holds_nothing = || {
                let cause = format!("object {} has a `density`, but its model holds no volume", index + 1);
                Failure::usage(cause, "remove `density`, or use a model with a hull")
            };
            let shape = Arc::new(shape.ok_or_else(holds_nothing)?);
            fleet.floaters.push(Body::new(shape, density, object.position, object.rotation));
            fleet.afloat.push(index);
        }
        Ok(fleet)
    }

    /// Bounds the cost of a jump in time more tightly. The floaters then no longer agree with other runs.
    pub fn keep_cuts_short(&mut self) {
        self.replay = SHORT_REPLAY;
    }

    /// Makes the next call of [`Self::poses`] start again, as it must once the water map has been baked.
    pub fn restart(&mut self) {
        self.step = None;
    }

    /// Starts the simulation where a run that began at `seconds` would, whatever was asked before.
    pub fn cut_to(&mut self, seconds: f64) {
        let [longest, run_up] = self.replay;
        let start = if seconds > longest { ((seconds / run_up).floor() - 1.0) * run_up } else { 0.0 };
        let first = (start * STEP_RATE) as i64;
        if self.first.replace(first) != Some(first) {
            self.restart();
        }
    }

    /// Each object's position and rotation. The simulation continues from the last call, unless time has gone back or
    /// jumped far ahead.
    ///
    /// With no `waters`, nothing floats or falls.
    pub fn poses(&mut self, seconds: f64, waters: Option<&mut Playback>) -> Vec<(DVec3, Quat)> {
        let mut poses: Vec<Motion> = self.objects.iter().map(|object| object.on_course(seconds)).collect();
        if seconds > 0.0
            && let Some(waters) = waters.filter(|_| !self.floaters.is_empty())
        {
            let step = (seconds * STEP_RATE).ceil() as i64;
            self.step_to(step, waters);
            let share = 1.0 + seconds * STEP_RATE - step as f64;
            for ((&index, before), after) in self.afloat.iter().zip(&self.before).zip(&self.floaters) {
                poses[index].position = before.position.lerp(after.motion.position, share);
                poses[index].rotation = before.rotation.lerp(after.motion.rotation, share as f32);
            }
        }
        poses.into_iter().map(|pose| (pose.position, pose.rotation)).collect()
    }

    fn step_to(&mut self, last: i64, waters: &mut Playback) {
        let longest = (self.replay[0] * STEP_RATE) as i64;
        if self.first.is_none_or(|first| last <= first) || self.step.is_some_and(|step| last > step + longest) {
            self.cut_to(last as f64 / STEP_RATE);
        }
        let first = self.step.replace(last).filter(|step| *step <= last).unwrap_or_else(|| {
            for (floater, &index) in self.floaters.iter_mut().zip(&self.afloat) {
                floater.motion = self.objects[index].on_course(0.0);
            }
            self.first.unwrap_or(0)
        });
        for step in first..last {
            let objects = || self.afloat.iter().map(|&index| &self.objects[index]);
            let pulls: Vec<Loads> =
                objects().zip(&self.floaters).map(|(object, floater)| object.mooring_pull(floater)).collect();
            self.before = self.floaters.iter().map(|floater| floater.motion).collect();
            let seconds = step as f64 / STEP_RATE;
            advance(&mut self.floaters, &pulls, Some(&waters.waters_at(seconds).at(seconds)), STEP_RATE.recip() as f32);
            for (object, Body { motion, .. }) in objects().zip(&mut self.floaters).filter(|(it, _)| it.is_under_way()) {
                let course = object.on_course((step + 1) as f64 / STEP_RATE);
                *motion = Motion {
                    position: course.position.with_y(motion.position.y),
                    rotation: Quat::from_rotation_y(object.off_heading(motion.rotation)) * motion.rotation,
                    velocity: course.velocity.with_y(motion.velocity.y),
                    spin: motion.spin.with_y(0.0),
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    #[test]
    fn after_a_cut_a_drifting_thing_is_where_it_would_be_whatever_was_asked_before() {
        let text =
            "weather.beaufort = 0\n[[water]]\n[[influence]]\nsize = 200\nflow = [1, 0]\n[[object]]\ndensity = 400";
        let scene = Scene::parse(text, "a.toml").unwrap();
        let waters = scene.playback().unwrap();
        let poses_at = |times: &[f64]| {
            let mut fleet = Fleet::new(&scene.objects).unwrap();
            fleet.keep_cuts_short();
            let each = times.iter().map(|&seconds| {
                fleet.cut_to(seconds);
                fleet.poses(seconds, Some(&mut waters.clone()))[0]
            });
            each.collect::<Vec<_>>()
        };
        // Across the longest replay, across a fresh start, and backwards.
        let times = [4.9, 5.1, 5.9, 6.1, 30.0, 7.0, 6.5, 2.0];
        let together = poses_at(&times);
        assert_eq!(together, times.map(|seconds| poses_at(&[seconds])[0]));
        assert!(together.iter().all(|(position, _)| position.x > 0.1));
    }
}
