//! The triangles of objects, and the space that each dry one holds, found with no GPU.

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::image::{CompressedImageFormatSupport, CompressedImageFormats};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::winit::WinitPlugin;
use limpid_core::Hull;

use super::{Fault, engine, is_loading, models, objects};
use crate::failure::Failure;
use crate::scene::{Object, Scene};

/// Each dry object that holds any space, with its hull in its own axes.
pub(crate) fn dry_hulls(scene: &Scene) -> Result<Vec<(Object, Hull)>, Failure> {
    let dry: Vec<&Object> = scene.objects.iter().filter(|object| object.is_dry).collect();
    let hulls = dry
        .iter()
        .zip(triangles_of(&dry)?)
        .filter_map(|(&object, triangles)| Some((object.clone(), Hull::from_triangles(&triangles)?)));
    Ok(hulls.collect())
}

/// Each object's triangles, in its own axes.
pub(crate) fn triangles_of(all: &[&Object]) -> Result<Vec<Vec<[Vec3; 3]>>, Failure> {
    if all.is_empty() {
        return Ok(Vec::new());
    }
    // Bevy loads and fits the models just as it does for a picture.
    let no_gpu = RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
    let mut app = App::new();
    app.add_plugins(engine().disable::<WinitPlugin>().disable::<TerminalCtrlCHandlerPlugin>().set(no_gpu));
    app.insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE));
    app.init_resource::<Fault>().add_systems(Update, models::spawn_loaded).finish();
    let unmoved = |object: &Object| Object { position: default(), rotation: default(), ..object.clone() };
    let roots: Vec<Entity> = all.iter().map(|object| objects::spawn(app.world_mut(), &unmoved(object))).collect();
    while is_loading(app.world_mut()) {
        app.update();
        app.world().resource::<Fault>().check()?;
    }
    app.update();

    Ok(roots
        .into_iter()
        .map(|root| app.world_mut().run_system_cached_with(triangles_under, root).unwrap_or_default())
        .collect())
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
