//! What the pointer does: it orbits the camera, and throws stones.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_limpid::prelude::*;
use limpid::scene::Scene;
use limpid::spawn::Floor;

use crate::controls::Pointer;

/// For a drag as long as the picture is high.
const RADIANS: f32 = 2.5;
/// The camera keeps this far above the ground, m...
const CLEARANCE: f64 = 0.6;
/// ...and this share of its distance from where it began, since the terrain's mesh is coarser there.
const CLEARANCE_PER_METRE: f64 = 0.01;

/// A camera that turns round a point.
#[derive(Component)]
pub struct Orbit {
    /// The point at time 0, and its velocity: it keeps up with a boat that is under way.
    focus: DVec3,
    velocity: DVec3,
    /// The scene's own view, and the present one.
    first: Pose,
    pose: Pose,
    floor: Floor,
}

/// A camera's bearing from its focus, in radians and metres.
#[derive(Clone, Copy)]
struct Pose {
    yaw: f32,
    pitch: f32,
    distance: f32,
}

#[derive(Component)]
pub struct Stone;

impl Pose {
    fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    fn offset(self) -> DVec3 {
        (self.rotation() * Vec3::Z * self.distance).as_dvec3()
    }
}

impl Orbit {
    pub fn new(scene: &Scene) -> Self {
        let back = (scene.camera.position - scene.camera.look_at).as_vec3();
        let first =
            Pose { yaw: back.x.atan2(back.z), pitch: -back.y.atan2(back.xz().length()), distance: back.length() };
        let floating = scene.objects.iter().filter(|object| object.density.is_some());
        let velocity = floating.map(|object| object.velocity.with_y(0.0)).find(|velocity| *velocity != DVec3::ZERO);
        let (focus, floor) = (scene.camera.look_at, Floor::of(scene));
        Self { focus, velocity: velocity.unwrap_or_default(), first, pose: first, floor }
    }

    fn place(&self, seconds: f64) -> Transform {
        let wanted = self.focus + self.velocity * seconds + self.pose.offset();
        let clearance = CLEARANCE + CLEARANCE_PER_METRE * self.pose.offset().distance(self.first.offset());
        let lowest = self.floor.height_at(wanted.xz()).map_or(f64::MIN, |ground| f64::from(ground) + clearance);
        Transform::from_translation(wanted.with_y(wanted.y.max(lowest)).as_vec3()).with_rotation(self.pose.rotation())
    }
}

pub fn steer(camera: Single<(&mut Orbit, &mut Transform)>, clock: Res<WaterClock>) {
    let ((mut orbit, mut place), mut pointer) = (camera.into_inner(), Pointer::now());
    let (drag, zoom) = (RADIANS * std::mem::take(&mut pointer.drag), std::mem::take(&mut pointer.zoom));
    let Pose { yaw, pitch, distance } = if std::mem::take(&mut pointer.is_reset) { orbit.first } else { orbit.pose };
    let (pitch, distance) = ((pitch - drag.y).clamp(-1.5, 1.5), (distance * zoom.exp()).clamp(1.0, 5000.0));
    orbit.pose = Pose { yaw: yaw - drag.x, pitch, distance };
    place.set_if_neq(orbit.place(clock.seconds));
}

/// The stone is not drawn, and goes when the next is thrown.
pub fn splash(
    mut commands: Commands,
    camera: Single<(&Camera, &GlobalTransform), With<Orbit>>,
    stones: Query<Entity, With<Stone>>,
    water: WaterQuery,
) {
    let tap = Pointer::now().tap.take().zip(camera.0.logical_viewport_size());
    let ray = tap.and_then(|(tap, size)| camera.0.viewport_to_world(camera.1, tap * size).ok());
    let Some((ray, hit)) = ray.and_then(|ray| Some((ray, water.cast_ray(ray, 500.0)?))) else { return };
    stones.iter().for_each(|stone| commands.entity(stone).despawn());
    let (place, size) = (ray.get_point(hit.distance as f32) + Vec3::Y, (hit.distance as f32 / 30.0).clamp(0.3, 2.0));
    let falling = (Floating::with_density(2600.0), FloatingMotion::thrown(Vec3::NEG_Y * 5.0));
    commands.spawn((Stone, Transform::from_translation(place), WaterShape::Ellipsoid(Vec3::splat(size)), falling));
}
