//! Solid things: their meshes and materials.

use bevy::prelude::*;
use bevy_limpid::prelude::{DryVolume, WaterShape};

use super::boat;
use crate::engine::models::LoadingModel;
use crate::scene::{Object, Shape};

/// The root of one of the scene's objects.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct SpawnedObject {
    /// What it was made from.
    pub(super) object: Object,
    pub(super) shape: WaterShape,
}

pub(super) fn spawn(world: &mut World, object: &Object) -> Entity {
    let size = object.size.unwrap_or(Vec3::ONE);
    let (dry, shape) = match object.shape {
        Shape::Box => (DryVolume::Cuboid(size), WaterShape::Cuboid(size)),
        Shape::Sphere => (DryVolume::OwnMeshes, WaterShape::Ellipsoid(size)),
        Shape::Cylinder => (DryVolume::OwnMeshes, WaterShape::Cylinder(size)),
        Shape::Model(_) => (DryVolume::OwnMeshes, WaterShape::OwnMeshes),
        Shape::Boat(rig) => {
            let hull = world.add_asset(boat::hull_mesh(rig, size));
            (DryVolume::Mesh(hull.clone()), WaterShape::Mesh(hull))
        }
    };
    let mut root = world.spawn((
        SpawnedObject { object: object.clone(), shape },
        Transform::from_translation(object.position.as_vec3()).with_rotation(object.rotation),
    ));
    if object.is_dry {
        root.insert(dry);
    }
    if object.opacity == 0.0 {
        root.insert(Visibility::Hidden);
    }
    let root = root.id();
    let mesh = match &object.shape {
        Shape::Box | Shape::Sphere | Shape::Cylinder => world.add_asset(plain_mesh(object)),
        &Shape::Boat(rig) => {
            for (mesh, material) in boat::drawn(rig, size, object.color) {
                let material = restyled(material, &Object { color: None, ..object.clone() });
                let part =
                    (Mesh3d(world.add_asset(mesh)), MeshMaterial3d::<StandardMaterial>(world.add_asset(material)));
                world.spawn((part, ChildOf(root)));
            }
            return root;
        }
        Shape::Model(file) => {
            let style = object.clone();
            let model = LoadingModel::start(world.resource(), file, object.size, move |it| restyled(it, &style));
            world.entity_mut(root).insert(model);
            return root;
        }
    };
    let matte = StandardMaterial {
        base_color: LinearRgba::from_vec3(Object::DEFAULT_COLOR).into(),
        perceptual_roughness: 1.0,
        reflectance: 0.0,
        ..default()
    };
    let material = world.add_asset::<StandardMaterial>(restyled(matte, object));
    world.entity_mut(root).insert((Mesh3d(mesh), MeshMaterial3d(material))).id()
}

/// The mesh of a box, a sphere or a cylinder.
pub(super) fn plain_mesh(object: &Object) -> Mesh {
    let unit_mesh = match object.shape {
        Shape::Sphere => Sphere::new(0.5).mesh().uv(64, 32),
        Shape::Cylinder => Cylinder::new(0.5, 1.0).mesh().build(),
        _ => Cuboid::from_length(1.0).mesh().build(),
    };
    unit_mesh.scaled_by(object.size.unwrap_or(Vec3::ONE))
}

/// `material`, with whatever `object` says of its look laid over it.
fn restyled(mut material: StandardMaterial, object: &Object) -> StandardMaterial {
    if let Some(color) = object.color {
        material.base_color = LinearRgba::from_vec3(color).into();
        material.base_color_texture = None;
    }
    if let Some(roughness) = object.roughness {
        material.perceptual_roughness = roughness;
        material.reflectance = StandardMaterial::default().reflectance;
    }
    if object.emissive != Vec3::ZERO {
        material.emissive = LinearRgba::from_vec3(object.emissive);
        material.emissive_texture = None;
        material.emissive_exposure_weight = 1.0;
    }
    if object.opacity < 1.0 {
        material.base_color.set_alpha(material.base_color.alpha() * object.opacity);
        // Bevy multiplies emission by alpha once in the material and again in the blend.
        let own_weight = material.emissive.alpha;
        material.emissive = (material.emissive / object.opacity.max(1e-3)).with_alpha(own_weight);
        material.alpha_mode = AlphaMode::Blend;
    }
    material
}
