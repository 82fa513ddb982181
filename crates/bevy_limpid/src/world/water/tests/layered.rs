//! A sea under a raised lake.

use bevy::prelude::*;

use crate::prelude::*;
use crate::world::testing::*;

/// With the ocean, and a lake 1 m deep at a height of 8 m, in a world of this unit, m.
fn layered(wind: Wind, unit: f32) -> (App, Entity, Entity) {
    let mut app = sea(wind);
    let world = app.world_mut();
    world.insert_resource(WaterSpace { metres_per_unit: unit.into(), ..default() });
    let ocean = world.query_filtered::<Entity, With<Ocean>>().single(world).unwrap();
    let lake =
        world.spawn((Lake { depth: 1.0, ..Lake::circle(20.0 / unit) }, Transform::from_xyz(0.0, 8.0 / unit, 0.0))).id();
    settle(&mut app);
    (app, ocean, lake)
}

#[test]
fn queries_name_their_body_and_can_choose_it() {
    for unit in [1.0, 0.01] {
        let (mut app, ocean, lake) = layered(Wind::beaufort(3.0), unit);
        let (stranger, water) = (app.world_mut().spawn_empty().id(), now(&mut app));
        let places = [Vec2::ZERO, vec2(30.0, 0.0) / unit];
        for (water, expected) in [
            (water.clone(), [Some(lake), Some(ocean)]),
            (water.clone().nearest(3.0 / unit), [Some(ocean); 2]),
            (water.clone().nearest(5.0 / unit), [Some(lake), Some(ocean)]),
            (water.clone().only(ocean), [Some(ocean); 2]),
            (water.clone().only(lake), [Some(lake), None]),
            (water.clone().only(stranger), [None; 2]),
        ] {
            let surfaces = places.map(|at| water.surface_at(at));
            assert_eq!(surfaces.map(|it| Some(it?.body)), expected);
            assert!(water.surfaces_at(places).eq(surfaces));
            assert!(water.heights_at(places).eq(surfaces.map(|it| Some(it?.height))));
        }
        let down = Ray3d::new(Vec3::Y * 20.0 / unit, Dir3::NEG_Y);
        let hits = [water.clone(), water.clone().only(ocean)].map(|it| it.cast_ray(down, 30.0 / unit).unwrap());
        assert_eq!(hits.map(|hit| hit.surface.body), [lake, ocean]);
        assert_eq!([7.5, 4.0, -3.0].map(|y| water.body_at(Vec3::Y * y / unit)), [Some(lake), None, Some(ocean)]);
    }
}

#[test]
fn the_velocity_at_depth_is_the_current_and_what_is_left_of_the_waves() {
    let velocities = [1.0, 0.01].map(|unit| {
        let (mut app, ..) = layered(Wind::beaufort(4.0), unit);
        let size = Vec3::splat(4.0 / unit);
        app.world_mut().spawn(WaterInfluence { size, flow: Some(Vec2::X), ..default() });
        settle(&mut app);
        let water = now(&mut app);
        [-1.0, -200.0, 4.0].map(|y| water.velocity_at(Vec3::Y * y / unit).map(|it| it * unit))
    });
    for [shallow, deep, in_air] in velocities {
        assert!(
            shallow.unwrap().distance(Vec3::X) > 0.02 && deep.unwrap().abs_diff_eq(Vec3::X, 1e-3),
            "{velocities:?}"
        );
        assert!(shallow.unwrap().abs_diff_eq(velocities[0][0].unwrap(), 1e-3) && in_air.is_none(), "{velocities:?}");
    }
}

#[test]
fn a_camera_between_the_two_is_in_the_air() {
    let (mut app, ..) = layered(Wind::beaufort(0.0), 1.0);
    let cameras = [-1.0, 2.0, 6.0, 7.5, 9.0]
        .map(|y| app.world_mut().spawn((Camera3d::default(), Transform::from_xyz(0.0, y, 0.0))).id());
    settle(&mut app);
    assert_eq!(cameras.map(|it| app.world().get::<Underwater>(it).is_some()), [true, false, false, true, false]);
}

#[test]
fn a_crate_dropped_under_the_lake_splashes_into_the_sea_and_floats_there() {
    let (mut app, ..) = layered(Wind::beaufort(0.0), 1.0);
    let thing = (Floating::default(), WaterShape::Cuboid(vec3(1.0, 0.4, 1.0)), Transform::from_xyz(0.0, 2.0, 0.0));
    let thing = app.world_mut().spawn(thing).id();
    run(&mut app, 10.0, 30.0);
    assert!(place_of(&app, thing).y.abs() < 0.05, "{}", place_of(&app, thing));
    let heard = &app.world().resource::<Heard>().0;
    assert!(heard.iter().any(|(_, event)| event.kind == WaterEventKind::Splashed), "{heard:?}");
    assert!(heard.iter().all(|(seconds, event)| *seconds > 0.4 && event.position.y.abs() < 0.01), "{heard:?}");
}
