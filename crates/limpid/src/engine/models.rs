//! glTF models: loaded in the background, then centred, sized and restyled.

use std::fmt::Display;
use std::path::{self, Path, PathBuf};

use bevy::asset::{AssetPath, LoadState, RecursiveDependencyLoadState};
use bevy::camera::primitives::MeshAabb;
use bevy::gltf::GltfLoaderSettings;
use bevy::image::{CompressedImageFormatSupport, CompressedImageFormats};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::winit::WinitPlugin;
use bevy::world_serialization::WorldInstanceReady;
use limpid_core::InputError;

use super::fault::Fault;
use crate::failure::Failure;

/// On an object's root until its model is in place.
#[derive(Component)]
pub(crate) struct LoadingModel {
    gltf: Handle<Gltf>,
    file: PathBuf,
    /// The size to scale it to. `None` keeps its own.
    size: Option<Vec3>,
    restyle: Box<dyn Fn(StandardMaterial) -> StandardMaterial + Send + Sync>,
}

impl LoadingModel {
    pub fn start(
        assets: &AssetServer,
        file: &Path,
        size: Option<Vec3>,
        restyle: impl Fn(StandardMaterial) -> StandardMaterial + Send + Sync + 'static,
    ) -> Self {
        // The asset server takes a relative path to start from its own folder.
        let absolute = path::absolute(file).unwrap_or_else(|_| file.to_owned());
        let meshes_only = |settings: &mut GltfLoaderSettings| {
            settings.load_cameras = false;
            settings.load_lights = false;
        };
        let gltf = assets.load_builder().with_settings(meshes_only).load(AssetPath::from_path_buf(absolute));
        Self { gltf, file: file.to_owned(), size, restyle: Box::new(restyle) }
    }

    fn failure(&self, cause: impl Display) -> Failure {
        let remedy = "export it again as uncompressed glTF 2.0, and keep its buffers and textures beside it";
        InputError::new(&self.file, format!("cannot be used as a model: {cause}"), remedy).into()
    }
}

pub(crate) fn spawn_loaded(
    mut commands: Commands,
    models: Query<(Entity, &LoadingModel), Without<Children>>,
    assets: Res<AssetServer>,
    gltfs: Res<Assets<Gltf>>,
    fault: Res<Fault>,
) {
    for (root, model) in &models {
        match (assets.get_load_states(&model.gltf), gltfs.get(&model.gltf)) {
            (Some((LoadState::Failed(error), ..) | (.., RecursiveDependencyLoadState::Failed(error))), _) => {
                fault.raise(model.failure(error));
            }
            (Some((.., RecursiveDependencyLoadState::Loaded)), Some(gltf)) => {
                match gltf.default_scene.as_ref().or(gltf.scenes.first()) {
                    Some(scene) => _ = commands.spawn((WorldAssetRoot(scene.clone()), ChildOf(root))).observe(fit),
                    None => fault.raise(model.failure("it holds no scene")),
                }
            }
            _ => {}
        }
    }
}

/// Puts the middle of the model's bounding box at its root, scales the box to its size, and restyles it.
fn fit(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    models: Query<&LoadingModel>,
    children: Query<&Children>,
    nodes: Query<(&Transform, &ChildOf)>,
    mut parts: Query<(&Mesh3d, &mut MeshMaterial3d<StandardMaterial>)>,
    meshes: Res<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    fault: Res<Fault>,
) -> Result {
    let root = nodes.get(ready.entity)?.1.parent();
    let Ok(model) = models.get(root) else { return Ok(()) };

    let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    for part in children.iter_descendants(ready.entity) {
        let Ok((mesh, mut material)) = parts.get_mut(part) else { continue };
        if let Some(original) = materials.get(&material.0).cloned() {
            material.0 = materials.add((model.restyle)(original));
        }
        let Some(bounds) = meshes.get(mesh).and_then(MeshAabb::compute_aabb) else { continue };
        for corner in 0..8 {
            let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            let (mut point, mut node) = (Vec3::select(is_high, bounds.max().into(), bounds.min().into()), part);
            while node != ready.entity {
                let (transform, child_of) = nodes.get(node)?;
                (point, node) = (transform.transform_point(point), child_of.parent());
            }
            (min, max) = (min.min(point), max.max(point));
        }
    }

    let extent = max - min;
    if !extent.is_finite() {
        fault.raise(model.failure("its scene holds no mesh"));
    } else {
        // A flat model stays flat.
        let scale = Vec3::select(extent.cmpgt(Vec3::ZERO), model.size.unwrap_or(extent) / extent, Vec3::ONE);
        commands.entity(ready.entity).insert(Transform::from_translation(-scale * min.midpoint(max)).with_scale(scale));
    }
    commands.entity(root).remove::<LoadingModel>();
    Ok(())
}

/// Whether a model is still being read.
pub(crate) fn is_loading(world: &mut World) -> bool {
    world.query::<&LoadingModel>().iter(world).next().is_some()
}

/// The triangles of each model, centred and sized just as they are drawn. It needs no GPU.
pub(crate) fn triangles(models: &[(&Path, Option<Vec3>)]) -> Result<Vec<Vec<[Vec3; 3]>>, Failure> {
    if models.is_empty() {
        return Ok(Vec::new());
    }
    let no_gpu = RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
    let plugins = super::plugins().disable::<WinitPlugin>();
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins.set(no_gpu));
    app.insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE));
    app.init_resource::<Fault>().add_systems(Update, spawn_loaded).finish();
    let start = |&(file, size): &(&Path, Option<Vec3>)| {
        let model = LoadingModel::start(app.world().resource(), file, size, |material| material);
        app.world_mut().spawn((model, Transform::IDENTITY, Visibility::default())).id()
    };
    let roots: Vec<Entity> = models.iter().map(start).collect();
    while is_loading(app.world_mut()) {
        app.update();
        app.world().resource::<Fault>().check()?;
    }
    app.update();

    let triangles = |root| app.world_mut().run_system_cached_with(triangles_under, root).unwrap_or_default();
    Ok(roots.into_iter().map(triangles).collect())
}

fn triangles_under(
    In(root): In<Entity>,
    family: Query<&Children>,
    parts: Query<(&Mesh3d, &GlobalTransform)>,
    meshes: Res<Assets<Mesh>>,
) -> Vec<[Vec3; 3]> {
    let mut all: Vec<[Vec3; 3]> = Vec::new();
    for (mesh, place) in parts.iter_many(std::iter::once(root).chain(family.iter_descendants(root))) {
        let triangles = meshes.get(mesh).map(bevy_limpid::triangles_of).into_iter().flatten();
        all.extend(triangles.map(|corners| corners.map(|corner| place.transform_point(corner))));
    }
    all
}
