//! Stones and crates that a click throws in. They are no part of the scene.

use bevy::prelude::*;
use bevy_limpid::prelude::*;

use crate::editor::{Editor, Request, Tool};

/// The oldest go when there are more than this.
const MOST_TOYS: usize = 64;

/// A thrown object, numbered in the order of throwing.
#[derive(Component)]
pub(super) struct Toy(u32);

pub(super) fn throw(
    mut commands: Commands,
    (mut editor, water): (ResMut<Editor>, WaterQuery),
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut count: Local<u32>,
) {
    for request in editor.requests.extract_if(.., |request| matches!(request, Request::Throw(..))) {
        let Request::Throw(tool, ray) = request else { continue };
        let Some(hit) = water.cast_ray(ray, 5000.0) else { continue };
        *count += 1;
        // Large enough to see from where the camera is.
        let (scale, turn) = ((hit.distance as f32 / 25.0).clamp(0.5, 4.0), *count as f32);
        let (mesh, shape, color, density, speed) = if tool == Tool::Crate {
            let size = Vec3::splat(0.9 * scale);
            (Mesh::from(Cuboid::from_size(size)), WaterShape::Cuboid(size), Color::srgb(0.55, 0.36, 0.18), 420.0, 0.0)
        } else {
            let size = Vec3::splat(0.5 * scale);
            (Sphere::new(size.x / 2.0).into(), WaterShape::Ellipsoid(size), Color::srgb(0.3, 0.3, 0.3), 2600.0, 5.0)
        };
        commands.spawn((
            Toy(*count),
            Mesh3d(meshes.add(mesh)),
            MeshMaterial3d(materials.add(StandardMaterial { perceptual_roughness: 0.8, ..color.into() })),
            Transform::from_translation(ray.get_point(hit.distance as f32) + Vec3::Y * 1.5 * scale)
                .with_rotation(Quat::from_euler(EulerRot::YXZ, turn, 0.3 * turn.sin(), 0.2)),
            (shape, Floating::with_density(density), FloatingMotion::thrown(Vec3::NEG_Y * speed)),
        ));
    }
}

pub(super) fn tidy(mut commands: Commands, toys: Query<(Entity, &Toy)>, mut editor: ResMut<Editor>) {
    let is_cleared = editor.requests.extract_if(.., |request| *request == Request::ClearToys).count() > 0;
    let newest_first = toys.iter().sort_by_key::<&Toy, _>(|toy| std::cmp::Reverse(toy.0));
    for (entity, _) in newest_first.skip(if is_cleared { 0 } else { MOST_TOYS }) {
        commands.entity(entity).despawn();
    }
}
