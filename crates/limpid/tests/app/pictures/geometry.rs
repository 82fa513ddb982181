//! The drawn surface is the queried one, and it has no holes or edges.

use bevy_limpid::prelude::*;

use super::*;

const DAY_30: f64 = 30.0 * 86_400.0;

#[test]
fn near_water_is_drawn_where_queries_say_it_is() {
    let text = format!(
        "{EVEN_SKY}weather.beaufort = 8\n[[water]]\nwaves.swell = [{{ height = 2, period = 12, from_deg = 200 }}]\n\
         waves.gerstner = [{{ wavelength = 9, steepness = 0.08 }}]"
    );
    let mut renderer = renderer(&text, 320, 180);
    for (place, seconds) in [(Vec3::ZERO, 3.0), (vec3(1e5, 0.0, -1e5), DAY_30), (vec3(-31.0, 0.0, 33.0), 3599.5)] {
        let surface = surface_of(&text, seconds);
        let eye = place.with_y(surface.height(place.xz().as_dvec2()) + 6.0);
        renderer.set_time(seconds);
        aim(&mut renderer, eye, eye + vec3(8.0, -6.0, 3.0));
        let errors = positions(&mut renderer).height_errors(&surface, |point| point.distance(eye) < 20.0);
        assert!(errors.len() > 20_000);
        assert_within(&format!("RMS error in m at {place}, {seconds} s"), rms(errors), 0.0..=0.01);
    }
}

#[test]
fn the_sea_has_no_holes_or_edge_from_any_height_place_or_day() {
    let mut renderer = renderer(&format!("{EVEN_SKY}weather.beaufort = 4\n[[water]]"), 320, 180);
    renderer.set_time(DAY_30);
    for place in [Vec3::ZERO, vec3(6e3, 0.0, 6e3), vec3(1e5, 0.0, 1e5)] {
        for height in [1.0, 5.0, 300.0, 3e3, 1e4] {
            let eye = place.with_y(height);
            aim(&mut renderer, eye, eye + vec3(30.0, -100.0, 20.0));
            assert!(positions(&mut renderer).pixels().all(|point| point.w == 1.0), "a hole below {eye}");

            // Level, so that the horizon is between the two middle rows.
            aim(&mut renderer, eye, eye + vec3(100.0, 0.0, 70.0));
            let level = positions(&mut renderer);
            assert!(level.rows(90..180).pixels().all(|point| point.w == 1.0), "a hole or an edge from {eye}");
            assert!(level.rows(0..80).pixels().all(|point| point.w == 0.0), "water in the sky from {eye}");
            radiance(&mut renderer);
        }
    }
}

#[test]
fn a_long_lens_gets_detailed_water() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 30, 0], look_at = [1000, 0, 0], fov_deg = 2 }}\nweather.beaufort = 4\n[[water]]"
    );
    let errors = positions(&mut renderer(&text, 640, 360))
        .height_errors(&surface_of(&text, 0.0), |point| (point.x - 1000.0).abs() < 100.0);
    assert_within("RMS error in m, with Hs 1 m", rms(errors), 0.0..=0.1);
}

#[test]
fn level_wind_and_waves_can_change_while_it_runs() {
    let camera = "camera = { position = [0, 9, 0], look_at = [6, 0, 0] }\n";
    let mut renderer = renderer(&format!("{EVEN_SKY}{camera}weather.beaufort = 2\n[[water]]"), 160, 90);
    renderer.settle().unwrap();
    let world = renderer.world_mut();
    world.insert_resource(Weather { wind: Wind::beaufort(6.0), transition_seconds: 2.0, ..default() });
    let (mut ocean, mut place) = world.query::<(&mut Ocean, &mut Transform)>().single_mut(world).unwrap();
    ocean.waves.gerstner.push(Gerstner::default());
    place.translation.y = 2.0;
    renderer.draw().unwrap();

    // Half way through the change, and after it.
    for seconds in [1.0, 5.0] {
        renderer.set_time(seconds);
        let drawn = positions(&mut renderer);
        let water = renderer.world_mut().run_system_cached(|water: WaterQuery| water.now()).unwrap();
        let errors = drawn.pixels().map(|point| point.y - water.height_at(point.xz()).unwrap());
        assert_within("RMS error in m", rms(errors), 0.0..=0.007);
    }
    let started_so = format!("{EVEN_SKY}{camera}weather.beaufort = 6\n[[water]]\nlevel = 2\nwaves.gerstner = [{{}}]");
    let errors = positions(&mut renderer).height_errors(&surface_of(&started_so, 5.0), |_| true);
    assert_within("RMS difference in m", rms(errors.iter().map(|error| error - 2.0)), 0.0..=0.004);
}

#[test]
fn waves_move_evenly_after_a_week() {
    let mut renderer =
        renderer(&format!("{EVEN_SKY}camera = {{ position = [0, 30, 0], look_at = [0, 0, 0] }}\n[[water]]"), 48, 48);
    for start in [4095.95, 604_800.0] {
        let frames: Vec<Picture> = (0..7)
            .map(|frame| {
                renderer.set_time(start + f64::from(frame) / 60.0);
                positions(&mut renderer)
            })
            .collect();
        let steps: Vec<f32> =
            frames.windows(2).map(|pair| rms(pair[0].greens().zip(pair[1].greens()).map(|(a, b)| a - b))).collect();
        let typical = mean(steps.clone());
        assert_within("the most uneven step", worst(steps.iter().map(|step| step / typical - 1.0)), 0.0..=0.02);
    }
}

/// Positions are measured from an anchor that jumps every 64 m, and the mesh's patches change as the camera moves.
#[test]
fn nothing_pops_as_the_camera_moves() {
    let text = "camera.antialiasing = 'none'\nsun.azimuth_deg = 0\nweather.beaufort = 8\n[[water]]";
    let mut renderer = renderer(text, 160, 90);
    for step in [vec3(32.0, 6.0, 5.0), vec3(3.0, 6.0, -96.0), vec3(16.0, 40.0, 8.0)] {
        let [before, after] = [-2e-5, 2e-5].map(|nudge| {
            aim(&mut renderer, step + nudge, step + nudge + vec3(0.0, -4.0, -10.0));
            radiance(&mut renderer)
        });
        assert_within(&format!("change at {step}"), before.difference(&after), 0.0..=0.002);
    }
}

/// What shimmers changes back and forth; what moves changes the same way for a few frames.
#[test]
fn the_far_sea_moves_without_shimmer() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 20, 0], look_at = [300, 0, 0], antialiasing = 'none' }}\nweather.beaufort = 6\n[[water]]"
    );
    let mut renderer = renderer(&text, 320, 180);
    // Ten pixels can hold half of one moment's figure, so it takes several.
    let moments = [0.0, 100.0, 200.0].map(|start| {
        let [first, second, third] = [0.0, 1.0, 2.0].map(|frame| {
            renderer.set_time(start + frame / 60.0);
            radiance(&mut renderer).rows(80..120)
        });
        let jerks = first.greens().zip(second.greens()).zip(third.greens()).map(|((a, b), c)| a - 2.0 * b + c);
        rms(jerks) / second.mean().y
    });
    assert_within("RMS second difference over the mean", rms(moments), 0.0..=0.02);
}
