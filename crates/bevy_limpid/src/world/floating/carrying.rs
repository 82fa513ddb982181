//! How fast each dry place moves, so that what lies on its floor can go along with it.

use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::DAffine3;
use bevy::prelude::*;

use crate::world::touch::{GREATEST_KICK, Hold};

#[derive(Default)]
pub(super) struct HoldMotions(EntityHashMap<Seen>);

#[derive(Clone, Copy)]
struct Seen {
    place: DAffine3,
    /// How long ago it got there, s.
    age: f32,
    /// The frame in which it did.
    frame: Duration,
    velocity: Vec3,
    spin: Vec3,
}

impl HoldMotions {
    /// Sets the holds' velocities. A hold that the game moves once a frame keeps its velocity through all of that
    /// frame's steps.
    pub fn measure(&mut self, holds: &mut [Hold], step_seconds: f32, frame: Duration) {
        let former = std::mem::take(&mut self.0);
        for Hold { entity, place, .. } in holds {
            let at_rest =
                Seen { place: place.world_from_hull, age: 0.0, frame, velocity: Vec3::ZERO, spin: Vec3::ZERO };
            let seen = match former.get(entity).map(|it| Seen { age: it.age + step_seconds, ..*it }) {
                Some(last) if last.place != at_rest.place => last.moved_to(at_rest),
                Some(last) if last.frame == frame => last,
                _ => at_rest,
            };
            (place.velocity, place.spin) = (seen.velocity, seen.spin);
            self.0.insert(*entity, seen);
        }
    }
}

impl Seen {
    fn moved_to(&self, now: Self) -> Self {
        let [(_, from, start), (_, to, end)] = [self.place, now.place].map(|it| it.to_scale_rotation_translation());
        let turn = (to * from.inverse()).as_quat();
        let spin = (turn * turn.w.signum()).to_scaled_axis() / self.age;
        let velocity = (end - start).as_vec3() / self.age;
        let is_teleport = velocity.distance(self.velocity) > GREATEST_KICK;
        if is_teleport { now } else { Self { velocity, spin, ..now } }
    }
}
