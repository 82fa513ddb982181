//! The loaders, on assets that are in memory and on no disk.

use std::path::Path;

use bevy::asset::LoadState;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;

use crate::prelude::*;
use crate::world::testing::{now, settle};

const DENSITIES: &str = "#YY MM DD hh mm .1 .2 .3\n2021 03 04 05 00 1 1.25 0.25\n2021 03 04 06 00 2.5 7 0.5\n";
const DIRECTIONS: &str = "#YY MM DD hh mm .1 .2 .3\n2021 03 04 06 00 180 190 200\n";

fn app_with(files: &[(&str, &[u8])]) -> (App, AssetServer) {
    let root = Dir::default();
    files.iter().for_each(|(name, bytes)| root.insert_asset(Path::new(name), bytes.to_vec()));
    let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    let mut app = App::new();
    app.register_asset_source(AssetSourceId::Default, source);
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), LimpidPlugins)).init_asset::<Mesh>();
    app.finish();
    let server = app.world().resource::<AssetServer>().clone();
    (app, server)
}

fn wait_for<A: Asset + Clone>(app: &mut App, handle: &Handle<A>) -> Result<A, String> {
    loop {
        app.update();
        match app.world().resource::<AssetServer>().load_state(handle) {
            LoadState::Loaded => return Ok(app.world().resource::<Assets<A>>().get(handle).unwrap().clone()),
            LoadState::Failed(error) => return Err(error.to_string()),
            _ => std::thread::yield_now(),
        }
    }
}

#[test]
fn ground_follows_its_asset_and_the_loaders_settings() {
    let (mut app, server) = app_with(&[("bay/bed.raw", &[0; 2 * 9 * 9])]);
    let set =
        |layout: &mut HeightmapLayout| (layout.heights, layout.cell) = (Some([-7.0, 9.0]), Some(Vec2::splat(8.0)));
    let handle: Handle<HeightmapAsset> = server.load_builder().with_settings(set).load("bay/bed.raw");
    app.world_mut().spawn(Ocean::default());
    app.world_mut().spawn(Ground::Asset(handle.clone()));
    let depth = |app: &mut App| {
        settle(app);
        now(app).bed_depth_at(Vec2::X * 20.0).map(f32::round)
    };
    wait_for(&mut app, &handle).unwrap();
    assert_eq!(depth(&mut app), Some(7.0));

    let deeper = Heightmap::from_fn(UVec2::splat(9), Vec2::splat(8.0), |_| -12.0).unwrap();
    app.world_mut().resource_mut::<Assets<HeightmapAsset>>().insert(&handle, HeightmapAsset(deeper.into())).unwrap();
    assert_eq!(depth(&mut app), Some(12.0));
}

#[test]
fn a_grid_finds_its_prj_and_a_fault_names_its_file() {
    let grid = b"ncols 2\nnrows 2\ncellsize 10\n100 100\n100 100\n";
    let prj = b"Projection UTM\nUnits FEET\nZunits FEET\n";
    let (mut app, server) = app_with(&[("bay/a.asc", grid), ("bay/a.prj", prj), ("bay/b.tif", grid)]);
    let map = wait_for::<HeightmapAsset>(&mut app, &server.load("bay/a.asc")).unwrap();
    assert!(map.cell() == Vec2::splat(3.048) && map.heights() == [30.48; 4]);
    let error = wait_for::<HeightmapAsset>(&mut app, &server.load("bay/b.tif")).unwrap_err();
    assert!(error.contains("bay/b.tif: is truncated, damaged or not a TIFF"), "{error}");
}

#[test]
fn a_buoys_records_load_with_their_directions_alone_or_through_a_preset() {
    let (mut app, server) = app_with(&[
        ("buoys/41010w2021.txt", DENSITIES.as_bytes()),
        ("buoys/41010d2021.txt.gz", DIRECTIONS.as_bytes()),
        ("buoys/41010j2021.txt", b"<!DOCTYPE html>"),
        ("looks/a.water.toml", b"waves.buoy = { file = '../buoys/41010w2021.txt', at = '2021-03-04T06:00' }"),
        ("looks/b.water.toml", b"waves.buoy.file = 'none.txt'"),
    ]);
    let records = wait_for::<BuoyRecords>(&mut app, &server.load("buoys/41010w2021.txt")).unwrap();
    let record = records.at("2021-03-04T06:00".parse().unwrap()).unwrap();
    assert!(records.len() == 2 && record.bands()[1].direction.unwrap().alpha1_deg == 190.0);
    let preset = wait_for::<WaterPreset>(&mut app, &server.load("looks/a.water.toml")).unwrap();
    assert_eq!(preset.waves.buoy, Some(record));
    assert!(wait_for::<WaterPreset>(&mut app, &server.load("looks/b.water.toml")).unwrap_err().contains("none.txt"));
}
