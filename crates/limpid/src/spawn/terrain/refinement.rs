//! Keeps the terrain's mesh finest where the camera is, by making it again in the background.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::Heightmap;

use super::ground::Ground;
use super::material::TerrainMaterial;
use super::mesh;
use super::quadtree::LEEWAY;
use crate::scene::Camera;
use crate::spawn::camera::SceneCamera;
use crate::spawn::despawn::despawn_all;

/// A piece of the terrain's mesh.
#[derive(Component)]
pub(super) struct Chunk;

/// What the mesh is made from.
#[derive(Clone)]
pub(super) struct Source {
    pub heightmap: Arc<Heightmap>,
    /// The level of the water nearest to a point (x, z) of the heightmap. It is asked up to a million times.
    pub level_near: Arc<dyn Fn(DVec2) -> f32 + Send + Sync>,
}

impl Source {
    pub fn chunks(&self, camera: &Camera) -> Vec<Mesh> {
        mesh::chunks(&Ground::new(&self.heightmap, &*self.level_near), camera)
    }
}

/// The terrain that is drawn.
#[derive(Resource)]
pub(super) struct Drawn {
    source: Source,
    material: Handle<TerrainMaterial>,
    /// The point of view of the latest mesh, which may still be in the making.
    camera: Camera,
    making: Option<JoinHandle<Vec<Mesh>>>,
}

impl Drawn {
    pub fn new(source: Source, material: Handle<TerrainMaterial>, camera: Camera) -> Self {
        Self { source, material, camera, making: None }
    }

    /// Replaces the mesh.
    pub fn show(&self, world: &mut World, chunks: Vec<Mesh>) {
        despawn_all::<With<Chunk>>(world);
        for chunk in chunks {
            let chunk = world.add_asset(chunk);
            world.spawn((Chunk, Mesh3d(chunk), MeshMaterial3d(self.material.clone())));
        }
    }

    /// Whether the ground under `camera` could have twice the error that a mesh made for it would have.
    fn is_too_coarse_for(&self, camera: &Camera) -> bool {
        let (map, eye) = (&self.source.heightmap, camera.position);
        let ground = map.height_at(eye.xz().clamp(-map.size() / 2.0, map.size() / 2.0)).unwrap_or_default();
        eye.distance(self.camera.position) > (eye.y - f64::from(ground)).abs() + LEEWAY
    }
}

/// Shows a mesh that has been finished, and starts another if the camera has moved far enough.
pub(crate) fn refine_terrain(world: &mut World) {
    let mut poses = world.query_filtered::<&Transform, With<SceneCamera>>();
    let Some(&pose) = poses.iter(world).next() else { return };
    world.try_resource_scope(|world, mut drawn: Mut<Drawn>| {
        if let Some(Ok(chunks)) = drawn.making.take_if(|making| making.is_finished()).map(JoinHandle::join) {
            drawn.show(world, chunks);
        }
        let position = pose.translation.as_dvec3();
        let camera = Camera { position, look_at: position + pose.forward().as_dvec3(), ..drawn.camera };
        if drawn.making.is_none() && drawn.is_too_coarse_for(&camera) {
            let source = drawn.source.clone();
            // Not on Bevy's pool, where it would hold up the reading of the editor's text.
            (drawn.camera, drawn.making) = (camera, Some(thread::spawn(move || source.chunks(&camera))));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far the mesh lies from the heightmap, at most, in the 20 triangles nearest to a place.
    fn error_near(world: &mut World, map: &Heightmap, place: Vec2) -> f32 {
        let chunks: Vec<_> = world.query::<&Mesh3d>().iter(world).cloned().collect();
        let meshes = world.resource::<Assets<Mesh>>();
        let triangles = chunks.iter().flat_map(|chunk| meshes.get(chunk).unwrap().triangles().unwrap());
        let mut points: Vec<Vec3> = triangles.map(|it| it.centroid()).collect();
        points.sort_by_key(|point| bevy::math::FloatOrd(point.xz().distance(place)));
        let errors = points.iter().filter_map(|point| Some((map.height_at(point.xz().as_dvec2())? - point.y).abs()));
        errors.take(20).fold(0.0, f32::max)
    }

    fn finish_refining(world: &mut World) {
        refine_terrain(world);
        while world.resource::<Drawn>().making.is_some() {
            thread::yield_now();
            refine_terrain(world);
        }
    }

    #[test]
    fn the_mesh_is_refined_where_the_camera_goes_but_not_for_a_step() {
        let bumps = |at: Vec2| 20.0 + 0.2 * (at.x / 1.5).sin() * (at.y / 1.5).sin();
        let map = Arc::new(Heightmap::from_fn(uvec2(801, 41), Vec2::ONE, bumps).unwrap());
        let source = Source { heightmap: map.clone(), level_near: Arc::new(|_| 0.0) };
        let (start, end) = (vec3(-350.0, 22.0, 0.0), vec3(350.0, 22.0, 0.0));
        let camera = Camera { position: start.as_dvec3(), ..default() };
        let mut world = World::new();
        world.init_resource::<Assets<Mesh>>();
        let eye = world.spawn((SceneCamera, Transform::from_translation(start + 3.0))).id();
        let (chunks, drawn) = (source.chunks(&camera), Drawn::new(source, default(), camera));
        drawn.show(&mut world, chunks);
        world.insert_resource(drawn);

        refine_terrain(&mut world);
        assert!(world.resource::<Drawn>().making.is_none());
        let before = error_near(&mut world, &map, end.xz());

        world.entity_mut(eye).insert(Transform::from_translation(end));
        finish_refining(&mut world);
        let after = error_near(&mut world, &map, end.xz());
        println!("measured {before} m before and {after} m after");
        assert!(before > 0.08 && after < 0.02, "{before} m, then {after} m");
    }
}
