//! Plays the `island` example by script. One game serves the whole script, since starting it is the slow part.

#[path = "../../../../bevy_limpid/examples/island/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod game;
mod player;
mod sight;

use std::panic::{AssertUnwindSafe, catch_unwind};

use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use self::game::boat::{self, Boat};
use self::game::cargo::{self, Cargo};
use self::game::hud::{Instruments, Notice};
use self::game::mode::Mode;
use self::game::save::{SaveFile, Saved};
use self::game::shipyard::HOLD_FLOOR;
use self::player::Player;
use crate::tolerance::{assert_within, worst};
use KeyCode::{ArrowDown, Enter, Escape, F5, F9, KeyD, KeyW, Space};

#[test]
fn the_island_game_plays_through() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::start();
    player.app.insert_resource(SaveFile(folder.path().join("game.ron")));
    let scenes: [fn(&mut Player); 7] = [
        the_ground_is_solid_where_it_is_drawn,
        the_boat_lies_at_its_draught_and_rises_with_the_tide,
        the_boat_drives_and_steers,
        a_pause_moves_nothing_and_throws_nothing,
        a_save_in_a_rising_storm_brings_back_the_boat_and_the_sea,
        a_bad_save_is_refused_and_changes_nothing,
        the_boat_rides_out_the_storm,
    ];
    let failures = scenes.into_iter().filter(|scene| {
        let has_failed = catch_unwind(AssertUnwindSafe(|| scene(&mut player))).is_err();
        if has_failed {
            player.app.insert_resource(Mode::Playing);
        }
        has_failed
    });
    assert_eq!(failures.count(), 0, "each failure is printed above");
}

impl Player {
    fn boat(&mut self) -> Transform {
        self.get::<Transform, With<Boat>>()[0]
    }

    fn velocity(&mut self) -> Vec3 {
        self.get::<LinearVelocity, With<Boat>>()[0].0
    }

    /// Of the boat, the crates and the ocean, from west to east.
    fn poses(&mut self) -> Vec<Transform> {
        let mut poses = self.get::<Transform, With<Saved>>();
        poses.sort_by(|a, b| a.translation.x.total_cmp(&b.translation.x));
        poses
    }

    /// The water's heights along a line from the open sea into the bay.
    fn sea(&mut self) -> Vec<f32> {
        let heights = |water: WaterQuery| -> Vec<f32> {
            let places = (0..100).map(|step| vec2(5.0, 70.0 + 2.0 * step as f32));
            water.now().ignoring_dry_places().heights_at(places).map(Option::unwrap).collect()
        };
        self.app.world_mut().run_system_cached(heights).unwrap()
    }

    fn notice(&self) -> &str {
        &self.app.world().resource::<Notice>().0
    }

    fn assert_cargo_is_stowed(&mut self) {
        let (boat, crates) = (self.boat(), self.get::<Transform, With<Cargo>>());
        assert_eq!(crates.len(), 4);
        for place in crates {
            let at = boat.compute_affine().inverse().transform_point3(place.translation);
            let over_floor = at.y - cargo::SIDE / 2.0 - HOLD_FLOOR.y;
            assert!(cargo::is_aboard(place.translation, &boat) && over_floor.abs() < 0.05, "a crate is at {at}");
        }
        assert!(self.get::<FloatingMotion, With<Cargo>>().iter().all(|it| it.submerged() == 0.0));
        let crates = self.all::<With<Cargo>>();
        let events = self.app.world().resource::<Messages<WaterEvent>>();
        assert!(!events.get_cursor().read(events).any(|event| event.entity.is_some_and(|it| crates.contains(&it))));
    }

    #[track_caller]
    fn assert_water_is_drawn(&mut self, name: &str) -> Vec3 {
        let picture = self.look(name);
        let changed = sight::changed_sea(&picture, &self.look_without_water());
        assert!(changed > 0.9, "the water covers {changed} of its part of the picture");
        assert!(sight::lettering(&picture) > 20, "the instruments have no lettering");
        sight::mean(&sight::colors(&picture, sight::SEA))
    }
}

fn greatest_difference(a: &[f32], b: &[f32]) -> f32 {
    worst(a.iter().zip(b).map(|(a, b)| a - b))
}

fn the_ground_is_solid_where_it_is_drawn(player: &mut Player) {
    player.play(0.5, |_| {});
    for place in [vec2(-20.0, 30.0), vec2(30.0, -20.0), vec2(4.0, 80.0)] {
        let drop = move |query: SpatialQuery| {
            query.cast_ray(vec3(place.x, 100.0, place.y), Dir3::NEG_Y, 200.0, true, &default()).unwrap().distance
        };
        let fall: f32 = player.app.world_mut().run_system_once(drop).unwrap();
        assert_within(&format!("error in m at {place}"), 100.0 - fall - game::landscape::height(place), -0.01..=0.01);
    }
}

fn the_boat_lies_at_its_draught_and_rises_with_the_tide(player: &mut Player) {
    // The means over 4 s of the boat's height, the sea's level and the share of the boat that is under water.
    let mut readings = Vec::new();
    player.play(16.0, |player| {
        player.assert_cargo_is_stowed();
        let level = player.get::<Transform, With<Ocean>>()[0].translation.y;
        readings.push(vec3(
            player.boat().translation.y,
            level,
            player.get::<FloatingMotion, With<Boat>>()[0].submerged(),
        ));
    });
    let (early, late) = readings.split_at(readings.len() / 2);
    let rise = sight::mean(late) - sight::mean(early);
    println!("Height, level and share under water: {}, rising by {rise}", sight::mean(&readings));
    assert!(rise.y > 0.1, "the tide rose {} m", rise.y);
    assert_within("the boat's rise less the tide's, m", rise.x - rise.y, -0.03..=0.03);

    let kilograms = |masses: Vec<ComputedMass>| masses.iter().map(|it| it.value()).sum::<f32>();
    let (empty, laden) = (kilograms(player.get::<_, With<Boat>>()), kilograms(player.get::<_, With<Saved>>()));
    let expected = boat::DENSITY / Ocean::default().density * laden / empty;
    assert!(laden > 1.05 * empty);
    assert_within("the share under water over Archimedes'", sight::mean(&readings).z / expected, 0.98..=1.02);
    assert!(
        sight::mean(&readings).x + HOLD_FLOOR.y < sight::mean(&readings).y - 0.1,
        "the floor is under the waterline"
    );

    let color = player.assert_water_is_drawn("fair");
    assert!(color.z > 1.3 * color.x, "the sea is {color}");
    assert!(player.get::<Text, With<Instruments>>()[0].contains("4 of 4"));
}

fn the_boat_drives_and_steers(player: &mut Player) {
    let start = player.boat();
    player.set_key(KeyW, Pressed);
    player.play(4.0, Player::assert_cargo_is_stowed);
    let ahead = (player.boat().translation - start.translation).dot(*start.forward());
    assert!(ahead > 6.0, "it went {ahead} m");
    let start = player.boat();
    player.set_key(KeyD, Pressed);
    player.play(2.0, Player::assert_cargo_is_stowed);
    let turn = player.boat().forward().dot(*start.right()).asin();
    println!("It went {ahead} m in 4 s, and turned {turn} rad in 2 s");
    assert!(turn > 0.2, "it did not turn to starboard");
    player.look("driving");

    // It comes round to the open sea, where the storm will not put it ashore.
    for _ in 0..12 {
        if player.boat().forward().z < 0.7 {
            player.play(1.0, |_| {});
        }
    }
    player.set_key(KeyD, Released);
}

/// The throttle is still held.
fn a_pause_moves_nothing_and_throws_nothing(player: &mut Player) {
    let playing = player.look("playing");
    player.tap(&[Escape]);
    player.frame(0.25);
    player.settle();
    let (poses, sea, velocity) = (player.poses(), player.sea(), player.velocity());
    player.play(3.0, |_| {});
    assert_eq!((player.poses(), player.sea()), (poses, sea));
    assert!(sight::changed_sea(&playing, &player.look("paused")) > 0.9, "the menu does not dim the picture");

    player.tap(&[Enter]);
    let start = player.boat().translation;
    player.frame(1.0 / 30.0);
    assert_within("change of velocity in a frame, m/s", player.velocity().distance(velocity), 0.0..=0.2);
    player.set_key(KeyW, Released);
    player.play(1.0, Player::assert_cargo_is_stowed);
    let way = player.boat().translation - start;
    assert!(way.xz().length() > 1.0 && way.y.abs() < 0.5, "it went {way}");
}

fn a_save_in_a_rising_storm_brings_back_the_boat_and_the_sea(player: &mut Player) {
    let roughness = |sea: &[f32]| sea.windows(2).map(|it| (it[0] - it[1]).abs()).sum::<f32>();
    let (calm, wind) =
        (player.sea(), |player: &Player| player.app.world().resource::<Conditions>().wind_velocity().length());
    player.tap(&[Space]);
    player.play(12.0, |_| {});
    player.tap(&[Escape]);
    player.frame(0.25);
    player.settle();
    player.tap(&[ArrowDown, Enter]);
    assert_eq!(player.notice(), "Saved");
    let (poses, sea, velocity, saved_wind) = (player.poses(), player.sea(), player.velocity(), wind(player));
    assert!(roughness(&sea) > 1.5 * roughness(&calm));

    player.tap(&[Escape]);
    player.play(2.0, |_| {});
    player.tap(&[Space]);
    player.play(2.0, |_| {});
    assert!(greatest_difference(&sea, &player.sea()) > 0.3);

    player.tap(&[Escape, ArrowDown, ArrowDown, Enter]);
    assert_eq!(player.notice(), "Loaded");
    player.settle();
    player.frame(0.25);
    let (loaded, error) = (player.poses(), greatest_difference(&sea, &player.sea()));
    assert_eq!(loaded.len(), poses.len());
    for (now, then) in loaded.iter().zip(&poses) {
        let gaps = Vec3::AXES.map(|point| now.transform_point(point).distance(then.transform_point(point)));
        assert_within("a loaded thing from the saved one, m", worst(gaps), 0.0..=1e-3);
    }
    assert_eq!(player.velocity(), velocity);
    assert_within("the loaded sea from the saved one, m", error, 0.0..=1e-3);
    assert_within("the loaded wind less the saved one, m/s", wind(player) - saved_wind, -1e-3..=1e-3);

    player.tap(&[Escape]);
    player.assert_water_is_drawn("loaded");
}

fn a_bad_save_is_refused_and_changes_nothing(player: &mut Player) {
    let path = player.app.world().resource::<SaveFile>().0.clone();
    let (good, entities) = (std::fs::read_to_string(&path).unwrap(), player.all::<With<Saved>>());
    let (before, after) = good.split_once("translation: (").unwrap();
    let bad_files = [
        good[..good.len() / 2].to_owned(),
        "(resources: {}, entities: {})".to_owned(),
        good.replace("::Cargo", "::Treasure"),
        format!("{before}translation: (NaN,{}", after.split_once(',').unwrap().1),
    ];
    for text in bad_files {
        std::fs::write(&path, &text).unwrap();
        player.tap(&[F9]);
        println!("{}", player.notice());
        assert!(player.notice().starts_with(&format!("Cannot load {}: ", path.display())), "{text}");
        assert_eq!(player.all::<With<Saved>>(), entities);
    }
    player.tap(&[F5, F9]);
    assert_eq!((player.notice(), std::fs::read_dir(path.parent().unwrap()).unwrap().count()), ("Loaded", 1));
}

/// The loaded game goes on into the storm that was rising when it was saved.
fn the_boat_rides_out_the_storm(player: &mut Player) {
    player.settle();
    // The cosine of the greatest heel, and the fewest crates in the hold.
    let (mut upright, mut aboard) = (1.0_f32, usize::MAX);
    player.play(14.0, |player| {
        let (boat, crates) = (player.boat(), player.get::<Transform, With<Cargo>>());
        upright = upright.min(boat.up().y);
        aboard = aboard.min(crates.iter().filter(|it| cargo::is_aboard(it.translation, &boat)).count());
    });
    println!(
        "It heeled {}° with {aboard} crates, and is at {}",
        upright.acos().to_degrees(),
        player.boat().translation
    );
    player.assert_water_is_drawn("storm");
    let conditions = player.app.world().resource::<Conditions>();
    assert!(conditions.wind_velocity().length() > 14.0 && conditions.rain_mm_per_hour() > 10.0);
    assert!(upright > 0.7 && aboard == 4);
    assert!(game::landscape::height(player.boat().translation.xz()) < -3.0, "it has been driven ashore");
}
