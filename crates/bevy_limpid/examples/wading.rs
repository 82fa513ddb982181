//! A character wading in a pond: `cargo run --example wading`. It walks in a circle, or you can use the arrow keys.
//!
//! Its legs are one skinned mesh, so it needs only one `Disturber`, on its root. A glTF character works the same way.

mod common;

use std::sync::Arc;

use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use crate::common::{Followed, steering};

/// Walking speed, m/s.
const SPEED: f32 = 1.1;
/// Distance from one left step to the next, m.
const STRIDE: f32 = 1.3;
/// Length of a thigh or a shin, m.
const BONE: f32 = 0.45;

#[derive(Component)]
struct Walker;

/// A hip or a knee, with its phase in the stride, rad.
#[derive(Component)]
struct Joint {
    phase: f32,
    is_knee: bool,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LimpidPlugins, common::plugin))
        .insert_resource(Weather { wind: Wind::beaufort(1.0), ..default() })
        .add_systems(Startup, (make_pond, make_walker))
        .add_systems(Update, (walk, swing_legs, report))
        .run()
}

fn bed(at: Vec2) -> f32 {
    (0.015 * at.length_squared() - 0.55).min(0.4)
}

fn make_pond(world: &mut World) {
    let mut ground = Plane3d::new(Vec3::Y, Vec2::splat(20.0)).mesh().subdivisions(159).build();
    if let Some(VertexAttributeValues::Float32x3(corners)) = ground.attribute_mut(Mesh::ATTRIBUTE_POSITION) {
        corners.iter_mut().for_each(|[x, y, z]| *y = bed(vec2(*x, *z)));
    }
    let sand = StandardMaterial { perceptual_roughness: 1.0, ..Color::srgb(0.6, 0.53, 0.4).into() };
    let parts = (Mesh3d(world.add_asset(ground.with_computed_normals())), MeshMaterial3d(world.add_asset(sand)));
    world.spawn::<(Mesh3d, MeshMaterial3d<StandardMaterial>)>(parts);
    let heights = Heightmap::from_fn(UVec2::splat(161), Vec2::splat(0.25), bed).expect("the size is within range");
    world.spawn(Ground::Heights(Arc::new(heights)));
    world.spawn(Lake::circle(8.0));
}

fn make_walker(world: &mut World) {
    let cloth = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.75, 0.2, 0.15)));
    let walker = world.spawn((Walker, Disturber::default(), Followed(vec3(2.0, 2.6, 3.6)), Visibility::default())).id();
    world.entity_mut(walker).insert(Transform::from_xyz(2.5, 0.0, 0.0));

    // Each bone is a capsule that hangs from its joint. The torso is a capsule above the hips.
    let mut bones: Vec<(Entity, Mesh)> = Vec::new();
    let limb = Capsule3d::new(0.08, BONE - 0.1).mesh().build().translated_by(Vec3::NEG_Y * BONE / 2.0);
    for (side, phase) in [(-0.11, 0.0), (0.11, std::f32::consts::PI)] {
        let hip = (Joint { phase, is_knee: false }, Transform::from_xyz(side, 2.0 * BONE, 0.0), ChildOf(walker));
        let hip = world.spawn(hip).id();
        let knee = world.spawn((Joint { phase, is_knee: true }, Transform::from_xyz(0.0, -BONE, 0.0), ChildOf(hip)));
        bones.extend([(hip, limb.clone()), (knee.id(), limb.clone())]);
    }
    for (shape, height) in [(Capsule3d::new(0.19, 0.35), 1.2), (Capsule3d::new(0.11, 0.05), 1.7)] {
        bones.push((world.spawn((Transform::from_xyz(0.0, height, 0.0), ChildOf(walker))).id(), shape.into()));
    }
    let joints: Vec<Entity> = bones.iter().map(|(joint, _)| *joint).collect();
    let skinned = (0..).zip(bones).map(|(index, (_, mesh))| {
        let (count, joint) = (mesh.count_vertices(), [index, 0, 0, 0]);
        mesh.with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![joint; count]))
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; count])
    });
    let skin = skinned.reduce(|mut all, part| all.merge(&part).map(|()| all).expect("the parts are alike"));
    let inverse_bindposes = world.add_asset(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY; joints.len()]));
    let mesh = Mesh3d(world.add_asset(skin.expect("there are bones")));
    world.spawn((mesh, cloth, SkinnedMesh { inverse_bindposes, joints }, ChildOf(walker)));
}

fn walk(mut walker: Single<&mut Transform, With<Walker>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let input = steering(&keys);
    let turn = if input == Vec2::ZERO { SPEED / 2.5 } else { -2.0 * input.x };
    walker.rotate_y(turn * time.delta_secs());
    let place = walker.translation + walker.forward() * SPEED * time.delta_secs();
    walker.translation = place.with_y(bed(place.xz()));
}

fn swing_legs(mut joints: Query<(&Joint, &mut Transform)>, time: Res<Time>) {
    for (joint, mut transform) in &mut joints {
        let (sin, cos) = (std::f32::consts::TAU * SPEED / STRIDE * time.elapsed_secs() + joint.phase).sin_cos();
        transform.rotation = Quat::from_rotation_x(if joint.is_knee { -0.9 * cos.max(0.0) } else { 0.1 + 0.4 * sin });
    }
}

fn report(mut events: MessageReader<WaterEvent>) {
    for event in events.read() {
        info!(
            "{:?} at {:.1}, with strength {:.2}, over {:?}",
            event.kind, event.position, event.strength, event.material
        );
    }
}
