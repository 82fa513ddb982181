//! Things in a dry hold, with no physics engine.

use super::*;

/// A barge that floats with its floor 0.75 m under water.
pub const HOLD: Vec3 = vec3(4.0, 1.5, 6.0);
pub const CRATE: Vec3 = Vec3::splat(0.5);

/// A crate about to drop into a hold at the origin.
pub fn cargo() -> impl Bundle {
    (Floating::default(), WaterShape::Cuboid(CRATE), Transform::from_xyz(0.0, 1.0, 0.0))
}

#[track_caller]
pub fn assert_made_no_splash(app: &App, cargo: Entity) {
    let events: Vec<_> = app.world().resource::<Heard>().0.iter().filter(|(_, it)| it.entity == Some(cargo)).collect();
    assert!(events.is_empty(), "{events:?}");
    assert_eq!(app.world().get::<FloatingMotion>(cargo).unwrap().submerged(), 0.0);
}

/// From the middle of the floor to the middle of the crate's bottom, in the ship's axes.
fn stowage(app: &App, ship: Entity, cargo: Entity) -> Vec3 {
    let from_world = app.world().get::<Transform>(ship).unwrap().compute_affine().inverse();
    from_world.transform_point3(place_of(app, cargo)) + Vec3::Y * (HOLD.y - CRATE.y) / 2.0
}

#[test]
fn cargo_lies_on_the_floor_of_a_dry_hold_and_sails_with_it() {
    for is_mesh in [false, true] {
        let mut app = fresh_water(|_| {});
        let world = app.world_mut();
        let mesh = world.add_asset::<Mesh>(Cuboid::from_size(HOLD));
        let hold = if is_mesh { DryVolume::Mesh(mesh) } else { DryVolume::Cuboid(HOLD) };
        let ship = world.spawn((Floating::default(), WaterShape::Cuboid(HOLD), children![hold])).id();
        let cargo = world.spawn(cargo()).id();
        let flotsam = world.spawn(self::cargo()).insert(Transform::from_xyz(2.5, 1.0, 0.0)).id();
        settle(&mut app);
        run(&mut app, 4.0, 60.0);
        assert!(stowage(&app, ship, cargo).length() < 0.01, "{}", stowage(&app, ship, cargo));
        assert_half_under(place_of(&app, ship).y);
        assert!(place_of(&app, flotsam).y.abs() < 0.05);

        // It is thrown at the side of a ship that gets under way in a rising sea.
        app.insert_resource(Weather { wind: Wind::beaufort(4.0), ..default() });
        app.world_mut().get_mut::<Floating>(ship).unwrap().force = Vec3::Z * 2e4;
        app.world_mut().get_mut::<FloatingMotion>(cargo).unwrap().velocity = Vec3::X * 6.0;
        for fps in [60.0, 15.0] {
            run(&mut app, 6.0, fps);
            let at = stowage(&app, ship, cargo);
            assert!(at.y.abs() < 0.05 && at.abs().cmplt(HOLD / 2.0).all(), "{at} at {fps} fps; mesh: {is_mesh}");
        }
        assert!(place_of(&app, ship).z > 10.0);
        assert_made_no_splash(&app, cargo);
    }
}

#[test]
fn boats_that_pass_through_each_other_stay_afloat() {
    let mut app = fresh_water(|_| {});
    let boat = |size: Vec3, x: f32| {
        (Floating::default(), WaterShape::Cuboid(size), DryVolume::Cuboid(size), Transform::from_xyz(x, 0.0, 0.0))
    };
    let boats = [boat(HOLD, 0.0), boat(HOLD, 0.0), boat(RAFT, 2.0)].map(|it| app.world_mut().spawn(it).id());
    run(&mut app, 3.0, 60.0);
    boats.into_iter().for_each(|boat| assert_half_under(place_of(&app, boat).y));
}
