//! The camera that orbits a point or flies freely.

use std::f32::consts::FRAC_PI_2;

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_limpid::prelude::WaterQuery;

use crate::scene;

const RADIANS_PER_PIXEL: f32 = 0.004;
/// One notch of the wheel multiplies or divides the distance by this.
const ZOOM_PER_NOTCH: f32 = 1.15;
/// Limits on the distance from the eye to the point it orbits, m.
const NEAREST: f32 = 0.5;
const FARTHEST: f32 = 50_000.0;
/// Speed as a share of that distance, per second.
const SPEED: f32 = 0.5;
const SHIFT_BOOST: f32 = 5.0;
/// How far above the waves an orbiting eye stays, m.
const CLEARANCE: f32 = 0.5;

/// The camera's pose, in the terms that the controls change.
#[derive(Component)]
pub(super) struct Rig {
    pub is_flying: bool,
    pose: Pose,
    home: Pose,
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
        Self { is_flying: false, pose, home: pose }
    }
}

pub(super) fn steer(
    mut rig: Single<&mut Rig>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut cursor: MessageReader<CursorMoved>,
    wheel: Res<AccumulatedMouseScroll>,
    time: Res<Time>,
) {
    rig.is_flying ^= keys.just_pressed(KeyCode::Tab);
    let mut pose = if keys.just_pressed(KeyCode::KeyR) { rig.home } else { rig.pose };
    let focus = pose.eye + pose.eye_to_focus();

    let drag: Vec2 = cursor.read().filter_map(|moved| moved.delta).sum();
    if buttons.any_pressed([MouseButton::Left, MouseButton::Right]) {
        pose.yaw -= drag.x * RADIANS_PER_PIXEL;
        pose.pitch = (pose.pitch - drag.y * RADIANS_PER_PIXEL).clamp(-FRAC_PI_2, FRAC_PI_2);
    }
    let notches = match wheel.unit {
        MouseScrollUnit::Line => wheel.delta.y,
        MouseScrollUnit::Pixel => wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    // Forward on the wheel is closer in orbit, and faster in flight.
    let zoom = ZOOM_PER_NOTCH.powf(if rig.is_flying { notches } else { -notches });
    pose.distance = (pose.distance * zoom).clamp(NEAREST, FARTHEST);
    if !rig.is_flying {
        pose.eye = focus - pose.eye_to_focus();
    }

    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let heading = if rig.is_flying { pose.rotation() } else { Quat::from_rotation_y(pose.yaw) };
    let direction = heading * vec3(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS))
        + Vec3::Y * axis(KeyCode::KeyQ, KeyCode::KeyE);
    let boost = if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) { SHIFT_BOOST } else { 1.0 };
    pose.eye += (direction.normalize_or_zero() * pose.distance * SPEED * boost * time.delta_secs()).as_dvec3();
    rig.pose = pose;
}

pub(super) fn place(camera: Single<(&Rig, &mut Transform, &mut Projection)>, water: WaterQuery) {
    let (rig, mut transform, mut projection) = camera.into_inner();
    let mut eye = rig.pose.eye.as_vec3();
    if !rig.is_flying
        && let Some(surface) = water.surface_at(eye.xz())
    {
        eye.y = eye.y.max(surface.height + CLEARANCE);
    }
    *transform = Transform::from_translation(eye).with_rotation(rig.pose.rotation());
    // Moving closer does not enlarge an orthographic picture.
    if let Projection::Orthographic(orthographic) = projection.as_mut() {
        orthographic.scale = rig.pose.distance / rig.home.distance;
    }
}
