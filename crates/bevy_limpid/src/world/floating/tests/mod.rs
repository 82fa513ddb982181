#[cfg(feature = "avian3d")]
mod avian;
mod cargo;

use bevy::math::DVec3;
use bevy::prelude::*;

use crate::prelude::*;
use crate::world::testing::*;

const RAFT: Vec3 = vec3(2.0, 0.5, 2.0);

fn raft(density: f32, unit: f32) -> impl Bundle {
    (Floating::with_density(density), WaterShape::Cuboid(RAFT / unit), Transform::from_xyz(0.0, 1.0 / unit, 0.0))
}

#[track_caller]
fn assert_half_under(height: f32) {
    assert!(height.abs() < 0.01 * RAFT.y, "its middle is at {height} m");
}

#[test]
fn a_box_of_density_500_floats_half_under_at_any_frame_rate_and_a_heavy_one_sinks() {
    for fps in [20.0, 60.0, 240.0] {
        let mut app = fresh_water(|_| {});
        let [light, heavy] = [500.0, 2000.0].map(|density| app.world_mut().spawn(raft(density, 1.0)).id());
        run(&mut app, 10.0, fps);
        assert_half_under(place_of(&app, light).y);
        assert!(app.world().get::<FloatingMotion>(light).unwrap().velocity.length() < 0.01);
        assert!(place_of(&app, heavy).y < -10.0);
    }
}

#[test]
fn a_paused_clock_holds_things_still_and_the_game_can_move_them() {
    let mut app = sea(Wind::beaufort(6.0));
    let thing = app.world_mut().spawn(raft(500.0, 1.0)).id();
    run(&mut app, 3.0, 60.0);
    app.world_mut().resource_mut::<WaterClock>().speed = 0.0;
    let held = place_of(&app, thing);
    run(&mut app, 1.0, 60.0);
    assert_eq!(place_of(&app, thing), held);

    app.world_mut().resource_mut::<WaterClock>().speed = 1.0;
    app.world_mut().get_mut::<Transform>(thing).unwrap().translation = vec3(500.0, 0.0, 0.0);
    run(&mut app, 6.0, 60.0);
    let place = place_of(&app, thing);
    assert!((place.x - 500.0).abs() < 10.0 && (place.y - now(&mut app).height_at(place.xz()).unwrap()).abs() < 0.3);
}

#[test]
fn neither_a_shifted_origin_nor_another_unit_changes_how_things_float() {
    let paths = [(1.0, Vec3::ZERO), (1.0, vec3(4096.0, 8.0, -300.0)), (0.01, Vec3::ZERO)].map(|(unit, shift)| {
        let mut app = sea(Wind::beaufort(4.0));
        app.world_mut().resource_mut::<WaterSpace>().metres_per_unit = unit.into();
        let thing = app.world_mut().spawn(raft(500.0, unit)).id();
        run(&mut app, 2.0, 60.0);
        shift_origin(app.world_mut(), shift);
        run(&mut app, 2.0, 60.0);
        app.world().resource::<WaterSpace>().to_water(place_of(&app, thing))
    });
    assert!(paths[0].distance(DVec3::Y) > 0.3 && paths.iter().all(|it| it.distance(paths[0]) < 0.005), "{paths:?}");
}

#[test]
fn a_mesh_floats_and_senseless_values_leave_the_others_alone() {
    let mut app = fresh_water(|_| {});
    let mesh = app.world_mut().add_asset::<Mesh>(Cuboid::from_size(RAFT / 2.0));
    let boat = app.world_mut().spawn((Floating::default(), Mesh3d(mesh), Transform::from_scale(Vec3::splat(2.0)))).id();
    let odd = [f32::NAN, -1.0, f32::INFINITY].map(|density| app.world_mut().spawn(raft(density, 1.0)).id());
    app.world_mut().spawn((Floating::default(), WaterShape::Cuboid(Vec3::NAN)));
    app.world_mut().spawn((Floating::default(), WaterShape::Cuboid(RAFT), Transform::from_translation(Vec3::NAN)));
    settle(&mut app);
    run(&mut app, 6.0, 60.0);
    assert!(place_of(&app, boat).y.abs() < 0.02);
    assert!(odd.iter().all(|&entity| place_of(&app, entity) == Vec3::Y));
}

/// A flat ocean in which the shares under water are round.
fn fresh_water(add_plugins: impl FnOnce(&mut App)) -> App {
    let mut app = sea_with(Wind::beaufort(0.0), add_plugins);
    set_density(&mut app, 1000.0);
    app
}

fn set_density(app: &mut App, density: f32) {
    app.world_mut().query::<&mut Ocean>().single_mut(app.world_mut()).unwrap().density = density;
}

#[test]
fn a_raft_rides_higher_at_sea_than_on_a_lake() {
    let mut app = sea(Wind::beaufort(0.0));
    app.world_mut().spawn((Lake::circle(5.0), Transform::from_xyz(50.0, 7.0, 0.0)));
    let rafts = [Vec3::ZERO, vec3(50.0, 7.0, 0.0)]
        .map(|place| app.world_mut().spawn(raft(900.0, 1.0)).insert(Transform::from_translation(place)).id());
    settle(&mut app);
    let draught = |app: &App, index: usize| RAFT.y / 2.0 + [0.0, 7.0][index] - place_of(app, rafts[index]).y;
    run(&mut app, 12.0, 20.0);
    assert!((draught(&app, 0) - RAFT.y * 900.0 / 1025.0).abs() < 1e-3, "{}", draught(&app, 0));
    assert!((draught(&app, 1) - RAFT.y * 0.9).abs() < 1e-3, "{}", draught(&app, 1));
    set_density(&mut app, 1200.0);
    run(&mut app, 12.0, 20.0);
    assert!((draught(&app, 0) - RAFT.y * 0.75).abs() < 1e-3, "{}", draught(&app, 0));
}

#[test]
fn a_thing_waits_where_it_is_until_its_mesh_is_shaped() {
    let mut app = fresh_water(|_| {});
    let mesh = app.world_mut().add_asset::<Mesh>(Cuboid::from_size(RAFT));
    let boat = app.world_mut().spawn((Floating::default(), DryVolume::default(), Mesh3d(mesh))).id();
    let is_shaped = |app: &App| app.world().get::<FloatingMotion>(boat).unwrap().kilograms().is_some();
    while !is_shaped(&app) {
        assert_eq!(place_of(&app, boat), Vec3::ZERO);
        run(&mut app, 0.02, 50.0);
    }
    for _ in 0..100 {
        run(&mut app, 0.02, 50.0);
        assert_half_under(place_of(&app, boat).y);
    }
    assert_eq!(now(&mut app).height_at(Vec2::ZERO), None);
}
