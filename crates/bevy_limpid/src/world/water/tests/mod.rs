//! The water on a server, with no renderer.

mod flow;
mod history;
mod layered;

use std::sync::Arc;

use bevy::prelude::*;

use crate::prelude::*;
use crate::world::testing;

fn server(wind: Wind) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), LimpidPlugins)).init_asset::<Mesh>();
    app.insert_resource(Weather { wind, ..default() }).insert_resource(WaterClock { seconds: 3.0, speed: 0.0 });
    app
}

fn baked(app: &mut App) -> WaterSnapshot {
    // An asset's events come a frame after its change.
    app.update();
    loop {
        app.update();
        let ask = |water: WaterQuery| Some(water.now()).filter(|_| !water.is_surveying());
        if let Some(water) = app.world_mut().run_system_cached(ask).unwrap() {
            return water;
        }
    }
}

fn ride(water: WaterQuery, mut things: Query<&mut Transform, Without<Ocean>>) {
    for mut thing in &mut things {
        thing.translation.y = water.height_at(thing.translation.xz()).unwrap_or(-99.0);
    }
}

#[test]
fn one_system_can_ask_about_the_water_and_move_things() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LimpidPlugins)).add_systems(Update, ride);
    app.insert_resource(Weather { wind: Wind::beaufort(0.0), ..default() });
    let ocean = app.world_mut().spawn((Ocean::default(), Transform::from_xyz(0.0, 3.0, 0.0))).id();
    let thing = app.world_mut().spawn(Transform::default()).id();
    for (level, expected) in [(3.0, 3.0), (f32::NAN, -99.0), (5.0, 5.0)] {
        app.world_mut().get_mut::<Transform>(ocean).unwrap().translation.y = level;
        app.update();
        assert_eq!(app.world().get::<Transform>(thing).unwrap().translation.y, expected);
    }
}

#[test]
fn depth_follows_tiles_meshes_and_the_tide() {
    let mut app = server(Wind::beaufort(0.0));
    let ocean = app.world_mut().spawn(Ocean::default()).id();
    let map = Arc::new(Heightmap::from_fn(UVec2::splat(33), Vec2::ONE, |_| -5.0).unwrap());
    let tiles = [(0.0, 0.0), (32.0, 2.0)]
        .map(|(x, y)| app.world_mut().spawn((Ground::Heights(map.clone()), Transform::from_xyz(x, y, 0.0))).id());
    let depths = |app: &mut App| {
        let water = baked(app);
        [0.0, 32.0, 100.0].map(|x| water.bed_depth_at(vec2(x, 0.0)).map(f32::round))
    };
    assert_eq!(depths(&mut app), [Some(5.0), Some(3.0), None]);

    app.world_mut().despawn(tiles[0]);
    app.world_mut().get_mut::<Transform>(ocean).unwrap().translation.y = 1.0;
    let rock = app.world_mut().add_asset::<Mesh>(Cuboid::from_length(4.0));
    app.world_mut().spawn((
        Ground::OwnMeshes,
        Transform::from_xyz(90.0, -9.0, 0.0),
        children![(Mesh3d(rock.clone()), Transform::from_xyz(10.0, 0.0, 0.0))],
    ));
    assert_eq!(depths(&mut app), [None, Some(4.0), Some(8.0)]);

    app.world_mut().resource_mut::<Assets<Mesh>>().get_mut(&rock).unwrap().translate_by(Vec3::Y * 10.0);
    assert_eq!(baked(&mut app).height_at(vec2(100.0, 0.0)), None);
}

#[test]
fn scaling_a_lake_does_not_stretch_its_waves() {
    let waves = Waves { gerstner: vec![Gerstner { wavelength: 4.0, ..default() }], ..default() };
    let heights = [(10.0, 5.0), (50.0, 1.0)].map(|(radius, scale)| {
        let mut app = server(Wind::beaufort(6.0));
        app.world_mut()
            .spawn((Lake { waves: waves.clone(), ..Lake::circle(radius) }, Transform::from_scale(Vec3::splat(scale))));
        let water = baked(&mut app);
        [0.0, 1.0, 2.0, 45.0].map(|x| water.height_at(vec2(x, 0.0)).unwrap())
    });
    assert!(heights[0] == heights[1] && (heights[0][0] - heights[0][2]).abs() > 0.01, "{heights:?}");
}

#[test]
fn a_body_that_is_not_valid_leaves_the_others_alone() {
    let mut app = server(Wind::beaufort(0.0));
    let mesh = app.world_mut().add_asset::<Mesh>(Cuboid::new(4.0, 2.0, 6.0));
    app.world_mut().spawn((Lake::mesh(mesh), Transform::from_xyz(0.0, 7.0, 0.0)));
    app.world_mut().spawn_batch([
        Lake::circle(f32::NAN),
        Lake::circle(-1.0),
        Lake::basin(),
        Lake::polygon([Vec2::ZERO; 3]),
    ]);
    app.world_mut().spawn((Lake::circle(1.0), Transform::from_scale(Vec3::ZERO)));
    app.world_mut().spawn_batch([River::new([Vec3::ZERO; 2], 5.0, 1.0), River::new([Vec3::ZERO, Vec3::NAN], 5.0, 1.0)]);
    app.world_mut().spawn(WaterInfluence { size: Vec3::ZERO, ..default() });
    let water = baked(&mut app);
    assert_eq!([vec2(1.9, 2.9), vec2(2.1, 0.0)].map(|at| water.height_at(at)), [Some(8.0), None]);
}

#[test]
fn the_surf_fades_from_one_sea_to_the_next() {
    let mut app = server(Wind::beaufort(3.0));
    app.world_mut().spawn(Ocean::default());
    let beach = Heightmap::from_fn(UVec2::splat(101), Vec2::splat(2.0), |at| (at.x - 90.0) / 25.0).unwrap();
    app.world_mut().spawn(Ground::Heights(Arc::new(beach)));
    let heights = |app: &mut App| {
        let water = baked(app);
        Vec4::from_array([-60.0, -30.0, 0.0, 30.0].map(|x| water.height_at(vec2(x, 0.0)).unwrap()))
    };
    let mut last = heights(&mut app);
    app.world_mut().resource_mut::<Weather>().wind = Wind::beaufort(5.0).coming_from(230.0);
    for _ in 0..250 {
        let now = heights(&mut app);
        assert!(now.abs_diff_eq(last, 0.1), "{last} to {now}");
        last = now;
        app.world_mut().resource_mut::<WaterClock>().seconds += 0.02;
    }
    let mut started_so = server(Wind::beaufort(5.0).coming_from(230.0));
    started_so.insert_resource(*app.world().resource::<WaterClock>());
    let ground = app.world_mut().query::<&Ground>().single(app.world()).unwrap().clone();
    started_so.world_mut().spawn(ground);
    started_so.world_mut().spawn(Ocean::default());
    assert!(heights(&mut app).abs_diff_eq(heights(&mut started_so), 1e-4));
}

#[test]
fn a_servers_clock_is_reached_without_a_jump() {
    for lead in [1.5, -1.5] {
        let mut app = testing::sea(Wind::beaufort(0.0));
        let seconds = |app: &App| app.world().resource::<WaterClock>().seconds;
        for frame in 0..600 {
            let before = seconds(&app);
            if frame % 30 == 0 {
                app.world_mut().resource_mut::<ServerClock>().hear(f64::from(frame) / 30.0 + lead);
            }
            testing::run(&mut app, 1.0 / 30.0, 30.0);
            assert!((0.79..1.21).contains(&(30.0 * (seconds(&app) - before))));
        }
        assert!((seconds(&app) - 20.0 - lead).abs() < 0.005, "{}", seconds(&app));
        app.world_mut().resource_mut::<ServerClock>().hear(9000.0);
        testing::run(&mut app, 0.1, 10.0);
        assert!((seconds(&app) - 9000.1).abs() < 1e-6);
    }
}

#[test]
fn a_coast_and_a_lake_are_the_same_after_a_shift_and_in_centimetres() {
    let answers =
        [(1.0, Vec3::ZERO), (1.0, vec3(-5000.3, 20.0, 777.7)), (0.01, vec3(300.0, 0.0, 0.0))].map(|(unit, shift)| {
            let mut app = server(Wind::beaufort(5.0));
            app.insert_resource(WaterSpace { metres_per_unit: unit.into(), ..default() });
            let beach =
                Heightmap::from_fn(UVec2::splat(101), Vec2::splat(2.0 / unit), |at| (at.x - 90.0 / unit) / 25.0);
            app.world_mut().spawn(Ocean::default());
            app.world_mut().spawn(Ground::Heights(Arc::new(beach.unwrap())));
            app.world_mut()
                .spawn((Lake::circle(9.0 / unit), Transform::from_translation(vec3(0.0, 30.0, 300.0) / unit)));
            baked(&mut app);
            testing::shift_origin(app.world_mut(), shift);
            app.update();
            let water = testing::now(&mut app);
            [vec2(30.0, 0.0), vec2(-400.0, 9.0), vec2(8.0, 300.0), vec2(10.0, 300.0)].map(|at| {
                let point = water.surface_at(at / unit - shift.xz()).unwrap();
                let ray = Ray3d::new(vec3(at.x, 50.0, at.y) / unit - shift, Dir3::NEG_Y);
                assert!(
                    (water.cast_ray(ray, 99.0 / unit).unwrap().position.y as f32 - point.height).abs() < 0.01 / unit
                );
                point.velocity.extend(point.height + shift.y) * unit
            })
        });
    let is_alike = |it: &[Vec4; 4]| it.iter().zip(answers[0]).all(|(a, b)| a.abs_diff_eq(b, 0.01));
    assert!(answers[0][2].w > 29.0 && answers[0][3].w < 3.0 && answers.iter().all(is_alike), "{answers:?}");
}

#[test]
fn lakes_that_adjoin_part_in_the_frame_in_which_one_moves_or_goes() {
    for (index, goes) in [(0, false), (1, false), (0, true), (1, true)] {
        let mut app = server(Wind::beaufort(0.0));
        let lakes =
            [-4.0, 4.0].map(|x| app.world_mut().spawn((Lake::circle(5.0), Transform::from_xyz(x, 0.0, 0.0))).id());
        assert_eq!(baked(&mut app).moment().unwrap().waters().guests(1), [2]);
        match goes {
            true => _ = app.world_mut().despawn(lakes[index]),
            false => app.world_mut().get_mut::<Transform>(lakes[index]).unwrap().translation.z = 30.0,
        }
        app.world_mut().run_schedule(PreUpdate);
        let water = testing::now(&mut app);
        let wet = [0.0, 30.0].map(|z| [-4.0, 4.0].map(|x| water.height_at(vec2(x, z)).is_some()));
        assert_eq!(wet, [[index != 0, index != 1], [index == 0 && !goes, index == 1 && !goes]]);
    }
}
