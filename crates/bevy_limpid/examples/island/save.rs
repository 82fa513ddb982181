//! Saving and loading, through Bevy's scene serialisation.
//!
//! A save holds only what changes in play. For the sea that is the `Ocean`, the `Weather` and the `WaterClock`, which
//! determine every wave. The `boat` and `cargo` modules rebuild the meshes and colliders.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};

use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::world_serialization::serde::WorldDeserializer;
use bevy_limpid::prelude::*;
use serde::de::DeserializeSeed;

use super::boat::Boat;
use super::cargo::Cargo;
use super::hud::Notice;
use super::mode::Mode;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Resource)]
pub struct SaveFile(pub PathBuf);

/// Marks an entity that is saved, and replaced on loading.
#[derive(Component)]
pub struct Saved;

/// The systems in `Update` that may load a save.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoadSystems;

pub fn plugin(app: &mut App) {
    app.insert_resource(SaveFile("island.save.ron".into()))
        .add_systems(Update, hear_keys.in_set(LoadSystems).run_if(not(resource_equals(Mode::Loading))));
}

fn hear_keys(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::F5) {
        commands.queue(save);
    } else if keys.just_pressed(KeyCode::F9) {
        commands.queue(load);
    }
}

pub fn save(world: &mut World) {
    let path = world.resource::<SaveFile>().0.clone();
    world.resource_mut::<Notice>().0 = match write(world, &path) {
        Ok(()) => "Saved".to_owned(),
        Err(error) => format!("Cannot save {}: {error}. Check that its folder can be written to.", path.display()),
    };
}

/// Loads the save file. If that fails, the game is unchanged.
pub fn load(world: &mut World) {
    let path = world.resource::<SaveFile>().0.clone();
    world.resource_mut::<Notice>().0 = match read(world, &path).and_then(|scene| restore(world, &scene)) {
        Ok(()) => "Loaded".to_owned(),
        Err(error) => format!("Cannot load {}: {error}. Press F5 to make a new save.", path.display()),
    };
}

fn components() -> WorldFilter {
    let kinds = WorldFilter::deny_all().allow::<Boat>().allow::<Cargo>().allow::<Ocean>();
    kinds.allow::<Transform>().allow::<LinearVelocity>().allow::<AngularVelocity>()
}

fn resources() -> WorldFilter {
    WorldFilter::deny_all().allow::<Weather>().allow::<WaterClock>()
}

fn saved_entities(world: &mut World) -> Vec<Entity> {
    world.query_filtered::<Entity, With<Saved>>().iter(world).collect()
}

fn write(world: &mut World, path: &Path) -> Outcome {
    let entities = saved_entities(world);
    let registry = world.resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(world, &registry)
        .with_component_filter(components())
        .with_resource_filter(resources())
        .extract_entities(entities.into_iter())
        .extract_resources()
        .build();
    // Write a temporary file and rename it, so that a crash or a power cut cannot leave a partial save.
    let mut file = tempfile::NamedTempFile::new_in(path.parent().ok_or("it is not a file")?)?;
    file.write_all(scene.serialize(&registry)?.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn read(world: &World, path: &Path) -> Outcome<DynamicWorld> {
    let text = std::fs::read_to_string(path)?;
    let mut parser = ron::Deserializer::from_str(&text)?;
    let reader = WorldDeserializer {
        type_registry: &world.resource::<AppTypeRegistry>().read(),
        load_from_path: &mut world.resource::<AssetServer>(),
    };
    let scene = reader.deserialize(&mut parser).map_err(|error| parser.span_error(error))?;
    check(&scene)?;
    Ok(scene)
}

/// Validates a save first, because Bevy panics on a missing field and Avian on a value that is not finite.
fn check(scene: &DynamicWorld) -> Outcome {
    let held = || scene.entities.iter().flat_map(|entity| &entity.components);
    let (components, resources) = (components(), resources());
    for (value, filter) in held().map(|it| (it, &components)).chain(scene.resources.iter().map(|it| (it, &resources))) {
        let is_known = value.try_as_reflect().is_some_and(|it| filter.is_allowed_by_id(it.as_any().type_id()));
        let is_finite = value.try_downcast_ref().is_none_or(|it: &Transform| it.is_finite())
            && value.try_downcast_ref().is_none_or(|it: &LinearVelocity| it.is_finite())
            && value.try_downcast_ref().is_none_or(|it: &AngularVelocity| it.is_finite());
        if !(is_known && is_finite) {
            let name = value.get_represented_type_info().map_or("value", |it| it.type_path_table().short_path());
            return Err(format!("it has a {name} that this game did not write").into());
        }
    }
    let boats = held().filter(|it| it.represents::<Boat>()).count();
    let oceans = held().filter(|it| it.represents::<Ocean>()).count();
    if (boats, oceans) != (1, 1) {
        return Err(format!("it has {boats} boats and {oceans} oceans, where there should be one of each").into());
    }
    Ok(())
}

fn restore(world: &mut World, scene: &DynamicWorld) -> Outcome {
    let former = saved_entities(world);
    let mut loaded = EntityHashMap::new();
    scene.write_to_world(world, &mut loaded)?;
    former.into_iter().for_each(|entity| _ = world.despawn(entity));
    loaded.values().for_each(|&entity| _ = world.entity_mut(entity).insert(Saved));
    Ok(())
}
