//! The camera that orbits a point or flies freely.

use std::f32::consts::FRAC_PI_2;

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_limpid::prelude::WaterQuery;

use crate::editor::{Editor, Request};
use crate::scene;

const RADIANS_PER_PIXEL: f32 = 0.004;
/// One point of scrolling multiplies or divides the distance by this.
const ZOOM_PER_POINT: f32 = 1.003;
/// Limits on the distance from the eye to the point it orbits, m.
const NEAREST: f32 = 0.5;
const FARTHEST: f32 = 50_000.0;
/// Speed as a share of that distance, per second.
const SPEED: f32 = 0.5;
/// How many times as fast it goes while Shift is held.
const SHIFT_BOOST: f32 = 5.0;
/// How far above the waves an orbiting eye stays, m.
const CLEARANCE: f32 = 0.5;

/// The camera's pose, in the terms that the controls change.
#[derive(Component)]
pub(super) struct Rig {
    pose: Pose,
    start: Pose,
}

#[derive(Clone, Copy)]
struct Pose {
    eye: DVec3,
    /// Radians anticlockwise from north, seen from above.
    yaw: f32,
    /// Radians above the horizon.
    pitch: f32,
    /// From the eye to the point that it orbits, m. It sets the speed too.
    distance: f32,
}

impl Pose {
    fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    fn eye_to_focus(self) -> DVec3 {
        (self.rotation() * Vec3::NEG_Z * self.distance).as_dvec3()
    }
}

impl Rig {
    pub fn new(camera: &scene::Camera) -> Self {
        let sight = (camera.look_at - camera.position).as_vec3();
        let yaw = match sight.xz().try_normalize() {
            Some(heading) => (-heading.x).atan2(-heading.y),
            // North is at the top, whether looking down or up.
            None if sight.y < 0.0 => 0.0,
            None => std::f32::consts::PI,
        };
        let pitch = sight.y.atan2(sight.xz().length());
        let pose = Pose { eye: camera.position, yaw, pitch, distance: sight.length().clamp(NEAREST, FARTHEST) };
        Self { pose, start: pose }
    }

    /// The point that it orbits.
    pub fn focus(&self) -> DVec3 {
        self.pose.eye + self.pose.eye_to_focus()
    }
}

pub(super) fn steer(
    mut rig: Single<&mut Rig>,
    mut editor: ResMut<Editor>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let is_reset = editor.requests.extract_if(.., |request| *request == Request::ResetCamera).count() > 0;
    let mut pose = if is_reset { rig.start } else { rig.pose };
    let (focus, steering) = (pose.eye + pose.eye_to_focus(), std::mem::take(&mut editor.steering));
    pose.yaw -= steering.drag.x * RADIANS_PER_PIXEL;
    pose.pitch = (pose.pitch - steering.drag.y * RADIANS_PER_PIXEL).clamp(-FRAC_PI_2, FRAC_PI_2);
    // Forward on the wheel is closer in orbit, and faster in flight.
    let zoom = ZOOM_PER_POINT.powf(if editor.is_flying { steering.scroll } else { -steering.scroll });
    pose.distance = (pose.distance * zoom).clamp(NEAREST, FARTHEST);
    if !editor.is_flying && (steering.drag != Vec2::ZERO || zoom != 1.0) {
        pose.eye = focus - pose.eye_to_focus();
    }

    let is_held = |key| f32::from(steering.has_keys && keys.pressed(key));
    let axis = |less, more| is_held(more) - is_held(less);
    let heading = if editor.is_flying { pose.rotation() } else { Quat::from_rotation_y(pose.yaw) };
    let direction = heading * vec3(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS))
        + Vec3::Y * axis(KeyCode::KeyQ, KeyCode::KeyE);
    let boost = if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) { SHIFT_BOOST } else { 1.0 };
    pose.eye += (direction.normalize_or_zero() * pose.distance * SPEED * boost * time.delta_secs()).as_dvec3();
    rig.pose = pose;
}

pub(super) fn place(camera: Single<(&Rig, &mut Transform, &mut Projection)>, editor: Res<Editor>, water: WaterQuery) {
    let (rig, mut transform, mut projection) = camera.into_inner();
    let mut eye = rig.pose.eye.as_vec3();
    if !editor.is_flying
        && rig.start.eye.y > 0.0
        && let Some(surface) = water.surface_at(eye.xz())
    {
        eye.y = eye.y.max(surface.height + CLEARANCE);
    }
    transform.set_if_neq(Transform::from_translation(eye).with_rotation(rig.pose.rotation()));
    // Moving closer does not enlarge an orthographic picture.
    if let Projection::Orthographic(orthographic) = projection.as_mut() {
        orthographic.scale = rig.pose.distance / rig.start.distance;
    }
}
