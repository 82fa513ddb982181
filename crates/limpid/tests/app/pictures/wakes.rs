//! Ripples, wakes and spray.

use bevy::prelude::*;
use bevy_limpid::prelude::*;
use limpid::spawn::SpawnedObject;

use super::*;

/// Flat water under an even sky, seen from straight above `centre`, with `height` metres in the picture.
fn from_above(centre: Vec2, height: f32, rest: &str) -> String {
    let Vec2 { x, y: z } = centre;
    format!(
        "{EVEN_SKY}weather.wind_speed = 0
        camera = {{ position = [{x}, 60, {z}], look_at = [{x}, 0, {z}], orthographic_height = {height}, antialiasing = 'none' }}
        {rest}"
    )
}

fn water_points(renderer: &mut Renderer) -> Vec<Vec3> {
    positions(renderer).pixels().filter(|point| point.w == 1.0).map(|point| point.xyz()).collect()
}

/// For a hull that heads along +X, with its bow at x = `bow`: the angle off its track past which its waves are under a third of their
/// highest, degrees. Linear theory puts the highest 3° to 4° inside Kelvin's wedge at these distances.
fn edge_bearing(points: &[Vec3], bow: f32, distances: std::ops::Range<f32>) -> f32 {
    let bearing = |point: &Vec3| point.z.abs().atan2(bow - point.x).to_degrees();
    let ring: Vec<&Vec3> = points.iter().filter(|point| distances.contains(&point.xz().length())).collect();
    let strength = |at: f32| rms(ring.iter().filter(|point| (bearing(point) - at).abs() < 1.5).map(|point| point.y));
    let strengths: Vec<(f32, f32)> = (4..80).map(|half| half as f32 / 2.0).map(|at| (at, strength(at))).collect();
    let highest = strengths.iter().map(|it| it.1).fold(0.0, f32::max);
    strengths.iter().rfind(|it| it.1 > highest / 3.0).unwrap().0
}

#[test]
fn a_hull_leaves_a_kelvin_wake() {
    let hull = "[[water]]\n[[object]]\nsize = [4, 0.6, 1.3]\nvelocity = [3, 0, 0]";
    let points = water_points(&mut renderer(&from_above(vec2(-22.0, 0.0), 48.0, hull), 400, 240));
    assert_within("half-angle of the wedge", edge_bearing(&points, 2.0, 20.0..42.0), 16.5..=22.5);

    let track: Vec<&Vec3> =
        points.iter().filter(|it| (0.0..0.2).contains(&it.z) && (-45.0..-6.0).contains(&it.x)).collect();
    let strength = |length: f32| {
        track.iter().map(|it| it.y * Vec2::from_angle(std::f32::consts::TAU * it.x / length)).sum::<Vec2>().length()
    };
    let wavelength = (200..1200).map(|cm| cm as f32 / 100.0).max_by(|a, b| strength(*a).total_cmp(&strength(*b)));
    let expected = std::f32::consts::TAU * 9.0 / 9.81;
    assert_within("transverse wavelength over 2πV²/g", wavelength.unwrap() / expected, 0.98..=1.02);

    let highest =
        |keep: fn(&Vec3) -> bool| points.iter().filter(|it| keep(it)).map(|it| it.y.abs()).fold(0.0, f32::max);
    assert_within("the highest wave astern, m", highest(|it| it.x < -3.0), 0.05..=0.5);
    assert_within("the highest wave 8 m ahead of the bow, m", highest(|it| it.x > 10.0), 0.0..=0.0012);
    assert_within(
        "the bow wave, m",
        points.iter().filter(|it| it.x > 2.0).map(|it| it.y).fold(0.0, f32::max),
        0.05..=0.46,
    );
}

/// A box that the test moves itself, as a game would, from rest at time 0.
fn game(height: f32) -> (Renderer, Entity) {
    let mut renderer = renderer(&from_above(Vec2::ZERO, height, "[[water]]"), 160, 100);
    renderer.settle().unwrap();
    let thing = renderer.world_mut().spawn((Disturber::default(), WaterShape::Cuboid(vec3(2.0, 0.6, 1.2)))).id();
    (renderer, thing)
}

/// Runs the game's side of one frame. Drawing is left until a picture is wanted.
fn step(renderer: &mut Renderer, thing: Entity, seconds: f64, place: Vec3) {
    renderer.advance_to(seconds);
    renderer.world_mut().entity_mut(thing).insert(Transform::from_translation(place));
    renderer.world_mut().run_schedule(PostUpdate);
}

/// The RMS height, m, the highest crest, m, and the share of the picture that is foam.
fn wake_of(renderer: &mut Renderer) -> Vec3 {
    let foam = mean(radiance(renderer).pixels().map(|it| f32::from(it.x > 0.15 * SKY)));
    let heights: Vec<f32> = water_points(renderer).into_iter().map(|point| point.y).collect();
    vec3(rms(heights.iter().copied()), heights.iter().copied().fold(0.0, f32::max), foam)
}

#[test]
fn the_same_ten_seconds_leave_the_same_wake_at_any_frame_rate() {
    let (mut renderer, thing) = game(30.0);
    // Each run starts when the last has been forgotten. The pattern of churning differs between them, as it would.
    let wakes = [(20, 0.0), (60, 100.0), (240, 200.0), (2, 300.0)].map(|(fps, start)| {
        for frame in 0..=10 * fps {
            let seconds = f64::from(frame) / f64::from(fps);
            step(&mut renderer, thing, start + seconds, Vec3::X * (5.0 * seconds as f32 - 32.0));
            // Some frames are drawn on the way, between ticks.
            if frame % (3 * fps + 1) == 0 {
                renderer.draw().unwrap();
            }
        }
        wake_of(&mut renderer)
    });
    assert!(wakes[1].cmpgt(vec3(0.01, 0.1, 0.003)).all(), "{wakes:?}");
    for wake in wakes {
        assert_within("the greatest change of height or foam", (wake / wakes[1] - 1.0).abs().max_element(), 0.0..=0.05);
    }
}

#[test]
fn a_pause_holds_the_picture_and_a_teleport_leaves_no_streak() {
    let (mut renderer, thing) = game(40.0);
    for frame in 0..=120 {
        let seconds = f64::from(frame) / 60.0;
        step(&mut renderer, thing, seconds, Vec3::X * (3.0 * seconds as f32 - if frame < 90 { 28.0 } else { -18.0 }));
    }
    let before = radiance(&mut renderer);
    (0..20).for_each(|_| step(&mut renderer, thing, 2.0, Vec3::X * 24.0));
    assert_eq!(radiance(&mut renderer).difference(&before), 0.0);
    let points = water_points(&mut renderer);
    let highest = |range: std::ops::Range<f32>| {
        points.iter().filter(|it| range.contains(&it.x)).map(|it| it.y.abs()).fold(0.0, f32::max)
    };
    assert!(highest(-30.0..-20.0) > 0.05 && highest(20.0..30.0) > 0.05);
    assert_within("the highest wave between the two places, m", highest(-10.0..10.0), 0.0..=0.001);
}

#[test]
fn a_fixed_thing_in_a_current_makes_the_wake_of_one_that_moves() {
    let ball = "[[object]]\nshape = 'sphere'\nsize = 1.6";
    let river =
        format!("[[water]]\nshape = 'river'\npath = [[400, 0, 0], [-400, 0, 0]]\nwidth = 400\nspeed = 3\n{ball}");
    let lake = format!("[[water]]\nshape = 'lake'\nradius = 400\n{ball}\nvelocity = [3, 0, 0]");
    let [fixed, moving] = [river, lake].map(|water| {
        let mut renderer = renderer(&from_above(vec2(-14.0, 0.0), 28.0, &water), 200, 140);
        let points = water_points(&mut renderer);
        let behind = points.iter().filter(|it| (-30.0..-4.0).contains(&it.x));
        (rms(behind.map(|it| it.y)), edge_bearing(&points, 0.8, 14.0..30.0))
    });
    assert_within("height in the current over height under way", fixed.0 / moving.0, 0.97..=1.03);
    assert_within("angle in the current over angle under way", fixed.1 / moving.1, 0.95..=1.05);
}

const STONE: &str = "[[object]]\nshape = 'sphere'\nsize = 0.5\nposition = [0, 1.5, 0]\ndensity = 2600\n";

#[test]
fn rings_spread_with_the_long_waves_ahead_and_come_back_from_a_wall() {
    let [open, walled] =
        ["[[water]]", "[[water]]\nshape = 'lake'\noutline = [[-40, -40], [2.5, -40], [2.5, 40], [-40, 40]]"].map(
            |water| {
                let mut renderer = renderer(&from_above(Vec2::ZERO, 12.0, &format!("{water}\n{STONE}")), 200, 200);
                renderer.set_time(6.5);
                renderer.camera_mut().insert(WaterQuality { debug: Some(DebugView::Normals), ..default() });
                (radiance(&mut renderer), water_points(&mut renderer))
            },
        );
    // Six seconds after the splash, the phase at r is g t² / 4r (Cauchy and Poisson). Each crest and trough turns the slope.
    let turns = |from: f32, to: f32| {
        let line = open.0.crop(100 + (from / 0.06) as u32, 100, ((to - from) / 0.06) as u32, 1);
        let leans: Vec<bool> = line.pixels().map(|it| it.x > open.0.mean().x).collect();
        let expected = 9.81 * 36.0 / 4.0 * (1.0 / from - 1.0 / to) / std::f32::consts::PI;
        leans.windows(2).filter(|pair| pair[0] != pair[1]).count() as f32 - expected
    };
    assert_within("crests and troughs from 1.8 to 3 m, less the 6.2 of theory", turns(1.8, 3.0), -1.5..=1.5);
    assert_within("those from 3 to 5.5 m, less 4.3", turns(3.0, 5.5), -1.5..=1.5);
    // By now the wall's waves have come back to where the first ones have gone by.
    let stirred = |points: &[Vec3]| rms(points.iter().filter(|it| it.xz().length() < 1.2).map(|it| it.y));
    assert_within(
        "the middle's height with a wall over that with none",
        stirred(&walled.1) / stirred(&open.1),
        2.0..=1e3,
    );
}

#[test]
fn rings_show_in_the_light_on_the_bed() {
    let bed = "[[object]]\nsize = [30, 1, 30]\nposition = [0, -2, 0]\n[[water]]\noptics.jerlov = 'pure'";
    let text = format!(
        "weather.wind_speed = 0\nsun.elevation_deg = 80\nsky = {{ kind = 'uniform', luminance = 0 }}
        camera = {{ position = [2.2, -0.4, 0], look_at = [2.2, -2, 0], fov_deg = 60 }}
        quality = {{ motes = false, light_shafts = false, spray = false }}\n{bed}\n{STONE}"
    );
    let mut renderer = renderer(&text, 96, 96);
    let [still, ringed] = [0.2, 4.0].map(|seconds| {
        renderer.set_time(seconds);
        radiance(&mut renderer)
    });
    assert_within("contrast before the stone", deviation(still.greens()) / still.mean().y, 0.0..=0.04);
    assert_within("contrast under its rings", deviation(ringed.greens()) / ringed.mean().y, 0.08..=1.0);
    assert_within("mean light", ringed.mean().y / still.mean().y, 0.93..=1.07);
}

#[test]
fn a_splash_rises_as_far_as_its_speed_allows_and_leaves_bubbles() {
    let text = format!(
        "weather.wind_speed = 0\nsun.elevation_deg = 50\nsky = {{ kind = 'uniform', luminance = 0 }}
        camera = {{ position = [0, 2, 12], look_at = [0, 2, 0], fov_deg = 30 }}\n[[water]]\n{STONE}opacity = 0"
    );
    let mut renderer = renderer(&text, 160, 160);
    let mut highest_at = |seconds: f64| {
        renderer.set_time(seconds);
        let top = radiance(&mut renderer).marked(|it| it.y > 1500.0).iter().map(|it| it.y).min();
        top.map_or(0.0, |row| 2.0 + (80.0 - row as f32) / 80.0 * 12.0 * 15_f32.to_radians().tan())
    };
    assert!(highest_at(0.3) <= 0.0);
    // It hits at 5 m/s, half a second in.
    assert_within("height of the spray, m", highest_at(1.0), 0.46..=3.26);
    assert!(highest_at(3.0) < 0.3);

    aim(&mut renderer, vec3(0.0, -0.8, 2.0), vec3(0.0, -0.8, 0.0));
    renderer.set_time(1.2);
    let [with, without] = [true, false].map(|spray| {
        renderer.camera_mut().insert(WaterQuality { spray, ..default() });
        radiance(&mut renderer)
    });
    assert!(with.ratio(&without).marked(|it| it.y > 1.3).len() > 50, "there are no bubbles");
}

#[test]
fn a_change_of_scene_throws_no_spray_round_moored_boats() {
    let view = format!("{EVEN_SKY}quality.tier = 'mobile'\ncamera.position = [9, 4, 9]\n");
    let mut former = scene(&format!("{view}weather.beaufort = 5\n[[water]]"));
    let mut renderer = Renderer::new(&former, size(32, 18)).unwrap();
    renderer.set_time(7.0);
    renderer.settle().unwrap();
    let mut events = renderer.world().resource::<Messages<WaterEvent>>().get_cursor();
    let mut splashes_on_changing_to = |text: String| {
        let mut next = scene(&text);
        renderer.change(&former, &mut next).unwrap();
        former = next;
        let each_frame = (0..40).map(|_| {
            renderer.advance_to(renderer.time() + 1.0 / 30.0);
            renderer.draw().unwrap();
            let events = events.read(renderer.world().resource());
            events.filter(|event| event.kind == WaterEventKind::Splashed).count()
        });
        each_frame.sum::<usize>()
    };
    let moorings = format!(
        "{view}weather.beaufort = 3\n[[water]]\n\
         [[object]]\nshape = 'sloop'\nposition = [0, 0.3, -5]\ndensity = 290\nmoored = true\n\
         [[object]]\nshape = 'launch'\nposition = [0, 0.2, 5]\ndensity = 290\nmoored = true\n"
    );
    assert_eq!(splashes_on_changing_to(moorings.clone()), 0, "with new boats and a new wind");
    assert_eq!(splashes_on_changing_to(moorings.replace("[[water]]", "[[water]]\nseed = 5")), 0, "with new waves");
    // It meets the water at about 10.2 s, in the midst of the third run.
    let falling = "[[object]]\nposition = [5, 51.5, 0]\nvelocity = [0, -5, 0]";
    assert!(splashes_on_changing_to(moorings + falling) > 0, "nothing here can splash");
}

#[test]
fn a_shifted_origin_changes_nothing_in_the_picture() {
    let text =
        "camera = { position = [9, 5, 9], look_at = [-3, 0, 0], antialiasing = 'none' }\n[sun]\n[weather]\nbeaufort = 5
        [sky]\nkind = 'uniform'\n[[water]]\n[[object]]\nsize = [1, 6, 1]\nposition = [-3, 0, -4]";
    let mut renderer = renderer(text, 160, 100);
    let thing = renderer.world_mut().spawn((Disturber::default(), WaterShape::Cuboid(Vec3::splat(2.0)))).id();
    renderer.settle().unwrap();
    let mut draw = |start: f64, shift: Vec3| {
        for frame in 0..=60 {
            let world = renderer.world_mut();
            if frame == 30 {
                world.resource_mut::<WaterSpace>().shift_origin(shift);
                let mut roots =
                    world.query_filtered::<&mut Transform, Or<(With<Camera>, With<Ocean>, With<SpawnedObject>)>>();
                roots.iter_mut(world).for_each(|mut root| root.translation -= shift);
            }
            let place = world.resource::<WaterSpace>().to_world(Vec3::X.as_dvec3() * (f64::from(frame) / 7.5 - 8.0));
            step(&mut renderer, thing, start + f64::from(frame) / 30.0, place.as_vec3());
        }
        radiance(&mut renderer)
    };
    let [before, after] = [Vec3::ZERO, vec3(1000.0, 16.0, -333.0)].map(|shift| draw(0.0, shift));
    assert_within("the change", after.difference(&before), 0.0..=0.002);
}

#[test]
fn a_world_in_centimetres_looks_like_one_in_metres() {
    let [metres, centimetres] = [1.0, 100.0].map(|units: f32| {
        let at = |x: f32, y: f32, z: f32| (vec3(x, y, z) * units).to_string();
        let text = format!(
            "{EVEN_SKY}camera = {{ position = {}, look_at = [0, 0, 0], antialiasing = 'none' }}\n[[water]]
            [[object]]\nsize = {}\nposition = {}\n[[object]]\nsize = {}\nemissive = [900, 0, 0]\nroughness = 1",
            at(7.0, 3.0, 7.0),
            at(60.0, 1.0, 60.0),
            at(0.0, -3.0, 0.0),
            at(1.0, 4.0, 1.0),
        );
        let mut renderer = renderer(&text, 160, 100);
        renderer.world_mut().insert_resource(WaterSpace { metres_per_unit: units.recip().into(), ..default() });
        radiance(&mut renderer)
    });
    assert_within("the difference", centimetres.difference(&metres), 0.0..=0.002);
}
