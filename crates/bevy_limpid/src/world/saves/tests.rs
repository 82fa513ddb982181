//! Saves by Bevy's world serialisation, through RON.

use std::path::Path;
use std::sync::Arc;

use bevy::asset::uuid_handle;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::reflect::TypeRegistry;
use bevy::world_serialization::DynamicWorld;
use bevy::world_serialization::serde::WorldDeserializer;
use limpid_core::buoy::{BuoyBand, BuoyDirection};
use serde::de::DeserializeSeed;

use crate::prelude::*;
use crate::world::testing::*;

const ROCK: Handle<Mesh> = uuid_handle!("5b1c2f0e-6a43-4d0b-9a55-0c7d1e2f3a41");

/// With nothing that Bevy would register by itself.
fn registry() -> TypeRegistry {
    let mut registry = TypeRegistry::new();
    registry.register::<(Transform, GlobalAmbientLight)>();
    super::register(&mut registry);
    registry
}

fn save(app: &App) -> String {
    let registry = registry();
    let mut saved = DynamicWorld::from_world_with(app.world(), &registry);
    saved.entities.retain(|entity| !entity.components.is_empty());
    saved.serialize(&registry).unwrap()
}

/// In place of all that has a `Transform`.
fn load(app: &mut App, text: &str) -> Result {
    let (registry, mut assets) = (registry(), app.world().resource::<AssetServer>().clone());
    let reader = WorldDeserializer { type_registry: &registry, load_from_path: &mut assets };
    let saved = reader.deserialize(&mut ron::Deserializer::from_str(text)?)?;
    let world = app.world_mut();
    let former: Vec<Entity> = world.query_filtered::<Entity, With<Transform>>().iter(world).collect();
    former.into_iter().for_each(|entity| _ = world.despawn(entity));
    Ok(saved.write_to_world_with(world, &mut EntityHashMap::default(), &registry)?)
}

/// A game that has its assets, and a calm sea.
fn game() -> App {
    let mut app = sea_with(Wind::beaufort(2.0), |app| {
        app.init_asset::<Image>().init_asset::<Shader>().init_resource::<GlobalAmbientLight>();
    });
    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&ROCK, Cuboid::from_length(4.0).into()).unwrap();
    app
}

/// With one of everything, half way into a storm.
fn furnished() -> App {
    let mut app = game();
    let (assets, world) = (app.world().resource::<AssetServer>().clone(), app.world_mut());
    let at = |x: f32, y: f32| Transform::from_xyz(x, y, 0.0);
    let hole_and_beach = |at: Vec2| if at.y > 28.0 { f32::NAN } else { (at.x - 20.0) / 10.0 };
    world.spawn(Ground::Heights(Arc::new(
        Heightmap::from_fn(UVec2::splat(33), Vec2::splat(2.0), hole_and_beach).unwrap(),
    )));
    world.spawn((Ground::Mesh(ROCK), at(-10.0, -4.0)));
    let look = WaterLook { normal_map: Some(assets.load("ripples.png")), ..WaterLook::stylized(default()) };
    world.spawn((Lake { density: 1240.0, depth: 3.0, ..Lake::circle(6.0) }, look, at(60.0, 20.0)));
    world.spawn((Lake::mesh(ROCK), UsePreset(assets.load("pool.water.toml")), at(80.0, 20.0)));
    world.spawn(River::new([vec3(100.0, 20.0, -9.0), vec3(100.0, 19.8, 9.0)], 4.0, 1.0).with_depth(0.7));
    let mut flow = Flow::spring(vec2(30.0, 0.0), 0.5);
    (flow.catchment.center, flow.catchment.size) = ([26.0, 0.0].into(), Some([12.0, 8.0].into()));
    world.spawn(flow);
    world.spawn((WaterInfluence { calm: 0.5, ..default() }, at(-20.0, 0.0)));
    world.spawn((DryVolume::Cuboid(Vec3::splat(9.0)), ShoreListener, at(-50.0, 0.0)));
    world.spawn(ShorePatch { material: ShoreMaterial::Rock, radius: f32::INFINITY });
    world.spawn((Floating::with_density(300.0), Disturber::default(), WaterShape::Cuboid(Vec3::ONE), at(-70.0, 0.0)));
    world.spawn((WaterQuality::default(), Underwater, Transform::default()));
    world.spawn((AlreadyLit, Transform::default()));
    world.spawn((CloudLayer { clear_illuminance: 9e4 }, at(0.0, 1.0).looking_at(Vec3::ZERO, Vec3::Z)));
    world.insert_resource(WindField { size: 500.0, ..default() });
    world.insert_resource(WaterComfort(Comfort { max_amplitude: f32::INFINITY, ..default() }));
    world.insert_resource(StylizedShading(assets.load("toon.wgsl")));
    world.insert_resource(PhysicalShading(assets.load("tint.wgsl")));
    world.insert_resource(WarmUp);
    #[cfg(feature = "audio")]
    world.insert_resource(crate::WaterAudio::default());
    settle(&mut app);

    let direction = Some(BuoyDirection { alpha1_deg: 250.0, r1: Some(0.8), alpha2_deg: None, r2: None });
    let bands = [0.1, 0.15, 0.2].map(|frequency_hz| BuoyBand { frequency_hz, density: 1.3, direction });
    let buoy = BuoySpectrum::new("2020-06-08T03:50".parse().unwrap(), bands.into()).unwrap();
    let world = app.world_mut();
    world.query::<&mut Ocean>().single_mut(world).unwrap().waves.buoy = Some(Arc::new(buoy));
    world.insert_resource(Weather::storm().over(8.0));
    run(&mut app, 4.0, 5.0);
    settle(&mut app);
    app
}

/// The names of the components and resources that the crate exports.
fn exported(folder: &Path, names: &mut Vec<String>) {
    let words = |text: &'static str| text.split(|letter: char| !letter.is_alphanumeric());
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            exported(&path, names);
            continue;
        }
        for item in std::fs::read_to_string(path).unwrap().split("\n#[derive(").skip(1) {
            let (derives, rest) = item.split_once(')').unwrap();
            let head = rest.lines().find(|line| line.contains("struct ") || line.contains("enum ")).unwrap();
            let name = head.strip_prefix("pub ").and_then(|it| it.split([' ', '(', ';', '<']).nth(1));
            let name = name.filter(|name| words(include_str!("../../lib.rs")).any(|word| word == *name));
            let is_stored = derives.split(", ").any(|it| ["Component", "Resource"].contains(&it));
            names.extend(name.filter(|_| is_stored).map(String::from));
        }
    }
}

/// Each component and resource of a save, in an order that does not depend on its entities.
fn lines_of(text: &str) -> Vec<&str> {
    let is_entity = |line: &str| line.trim().strip_suffix(": (").is_some_and(|it| it.parse::<u64>().is_ok());
    let mut lines: Vec<&str> = text.lines().filter(|line| !is_entity(line)).collect();
    lines.sort_unstable();
    lines
}

fn heights(app: &mut App) -> Vec<Option<f32>> {
    now(app).heights_at((-80..110).map(|x| vec2(x as f32, 0.5))).collect()
}

#[test]
fn every_public_component_and_resource_comes_back_and_gives_the_same_water() {
    let (mut first, mut second) = (furnished(), game());
    let text = save(&first);
    let mut names = Vec::new();
    exported(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut names);
    // These are about the running renderer, and hold nothing of the game's state.
    names.retain(|name| !["Mirror", "WaterDevice", "WaterStats", "WaterTexture"].contains(&name.as_str()));
    names.retain(|name| cfg!(feature = "audio") || name != "WaterAudio");
    assert!(names.len() > 20, "{names:?}");
    names.retain(|name| !text.contains(&format!("::{name}\":")));
    assert!(names.is_empty(), "register these, and add them to `furnished`: {names:?}");

    assert!(!text.contains("bevy_limpid::world::"), "pin each saved type's `type_path`, or moving it will break saves");

    load(&mut second, &text).unwrap();
    assert_eq!(lines_of(&save(&second)), lines_of(&text));
    assert!(["ripples.png", "pool.water.toml", "toon.wgsl", "2020-06-08"].iter().all(|it| text.contains(it)));
    let rest = |app: &mut App| {
        let ask = |water: WaterQuery, wind: WindQuery, light: Res<GlobalAmbientLight>| {
            let densities = [vec3(60.0, 18.0, 0.0), vec3(100.0, 19.0, 0.0)].map(|at| water.density_at(at));
            (densities, wind.velocity_at(Vec2::ONE), light.brightness)
        };
        app.world_mut().run_system_cached(ask).unwrap()
    };
    for _ in 0..3 {
        for app in [&mut first, &mut second] {
            settle(app);
        }
        assert_eq!(heights(&mut first), heights(&mut second));
        assert_eq!((rest(&mut first), rest(&mut second).0), (rest(&mut second), [Some(1240.0), None]));
        for app in [&mut first, &mut second] {
            run(app, 3.0, 5.0);
        }
    }
}

#[test]
fn loading_into_a_running_game_goes_back_to_the_save_and_loses_no_water_meanwhile() {
    let mut app = furnished();
    let (text, saved) = (save(&app), heights(&mut app));
    app.insert_resource(Weather::clear());
    run(&mut app, 20.0, 5.0);
    settle(&mut app);
    load(&mut app, &text).unwrap();
    app.update();
    let inland = |heights: &[Option<f32>]| heights.iter().flatten().filter(|height| **height > 15.0).count();
    assert!(inland(&saved) > 15 && inland(&heights(&mut app)) == inland(&saved));
    settle(&mut app);
    assert_eq!(heights(&mut app), saved);
}

#[test]
fn a_damaged_save_is_refused_or_loaded_and_never_panics() {
    let (text, mut app) = (save(&furnished()), game());
    let lines: Vec<&str> = text.lines().collect();
    let with_line = |index: usize, line: &str| [&lines[..index], &[line], &lines[index + 1..]].concat().join("\n");
    let mut refused = 0;
    for (index, line) in lines.iter().enumerate() {
        // Bevy's own `Transform` and handles are left whole.
        let is_field = line.trim_start().starts_with(char::is_lowercase) && line.ends_with(',');
        refused += usize::from(is_field && load(&mut app, &with_line(index, "")).is_err());
    }
    assert!(refused > 0);

    let heightmap = lines.iter().position(|line| line.contains("samples:")).unwrap();
    let error = load(&mut app, &with_line(heightmap, "samples: (16000, 16000),")).unwrap_err();
    assert!(error.to_string().contains("heightmap is damaged"), "{error}");

    // The history is the one part that a game cannot see, and so cannot check.
    let history = lines.iter().position(|line| line.contains("author:")).unwrap();
    let end = history + lines[history..].iter().position(|line| line.contains("bevy_")).unwrap();
    for (index, line) in lines.iter().enumerate().take(end).skip(history) {
        let Some((name, _)) = line.split_once(": ").filter(|(_, value)| value.contains('.')) else { continue };
        for value in ["NaN", "-3e30"] {
            if load(&mut app, &with_line(index, &format!("{name}: {value},"))).is_ok() {
                run(&mut app, 0.1, 10.0);
                assert!(now(&mut app).height_at(vec2(-400.0, 0.0)).is_some_and(|it| it.abs() < 20.0), "{line}");
            }
        }
    }
}
