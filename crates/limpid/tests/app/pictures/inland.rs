//! Lakes, rivers and influences, drawn.

use bevy_limpid::prelude::*;

use super::*;

fn lake(x: f32, level: f32, color: &str) -> String {
    format!("[[water]]\nshape = 'lake'\ncenter = [{x}, 0]\nradius = 20\nlevel = {level}\noptics.color = '{color}'\n")
}

#[test]
fn lakes_at_different_heights_each_have_their_own_level_colour_and_reflection() {
    let lamp = |x, y| {
        format!("[[object]]\nposition = [{x}, {y}, -14]\nsize = 4\ncolor = [0, 0, 0]\nemissive = [0, 0, 50000]\n")
    };
    let bodies =
        [lake(-25.0, 40.0, "#c02000"), lake(25.0, 55.0, "#20c000"), "[[water]]\n".into(), lamp(-25, 44), lamp(25, 59)]
            .concat();
    for reflections in ["screen", "planar"] {
        let eye = vec3(0.0, 90.0, 70.0);
        let text = format!(
            "{EVEN_SKY}camera = {{ position = [0, 90, 70], look_at = [0, 48, 0] }}\nquality.reflections = '{reflections}'\nweather.beaufort = 0\n{bodies}"
        );
        let mut renderer = renderer(&text, 320, 180);
        let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));
        let errors = places.errors_from(&scene(&text).waters().unwrap().at(0.0), |point| point.y > 1.0);
        assert_within("RMS error in m", rms(errors), 0.0..=0.001);
        for (x, level, channel) in [(-25.0, 40.0, 0), (25.0, 55.0, 1)] {
            let seen_at = |target: Vec3| {
                let gap = |point: &Vec4| point.xyz().distance(target);
                picture.pixels().zip(places.pixels()).min_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1))).unwrap().0
            };
            let own = seen_at(vec3(x, level, 14.0));
            assert!(own[channel] > 1.3 * own[1 - channel], "{own}");
            let image = vec3(x, level - 4.0, -12.0);
            let mirrored = seen_at(eye.lerp(image, (eye.y - level) / (eye.y - image.y)));
            assert!(mirrored.z > 10.0 * own.z, "{reflections}: {mirrored} at {level} m");
        }
    }
}

#[test]
fn a_camera_is_under_water_only_within_a_lake() {
    let scenery = format!("{EVEN_SKY}weather.beaufort = 3\n[[object]]\nposition = [45, 37, 0]\nsize = 4\n");
    let mut wet = renderer(&format!("{scenery}{}depth = 6", lake(0.0, 40.0, "#20c000")), 64, 64);
    let mut dry = renderer(&scenery, 64, 64);
    for (eye, is_under) in
        [(vec3(0.0, 37.0, 0.0), true), (vec3(23.0, 37.0, 0.0), false), (vec3(19.0, 30.0, 0.0), false)]
    {
        [&mut dry, &mut wet].into_iter().for_each(|renderer| aim(renderer, eye, vec3(45.0, 37.0, 0.0)));
        let difference = radiance(&mut dry).difference(&radiance(&mut wet));
        assert_eq!(wet.camera_mut().contains::<Underwater>(), is_under);
        assert_within("difference from no water", difference, if is_under { 0.3..=2.0 } else { 0.0..=0.001 });
    }
}

#[test]
fn a_lake_that_is_moved_is_drawn_in_its_new_place_in_that_frame() {
    let mut renderer = renderer(
        &format!("{EVEN_SKY}camera = {{ position = [0, 60, 0], look_at = [0, 0, 0] }}\nweather.beaufort = 0"),
        64,
        64,
    );
    let lake = renderer.world_mut().spawn(Lake::circle(5.0)).id();
    radiance(&mut renderer);
    let moved = Transform::from_xyz(12.0, 3.0, 0.0).with_scale(vec3(2.0, 1.0, 1.0));
    renderer.world_mut().entity_mut(lake).insert(moved);
    renderer.app_mut().update();
    let heights = |water: WaterQuery| [vec2(21.5, 0.0), vec2(0.0, 0.0), vec2(12.0, 5.5)].map(|at| water.height_at(at));
    assert_eq!(renderer.world_mut().run_system_cached(heights).unwrap(), [Some(3.0), None, None]);
    let drawn = positions(&mut renderer);
    let water = drawn.pixels().filter(|point| point.w == 1.0);
    assert!(
        water.clone().count() > 200
            && water.into_iter().all(|point| ((point.xz() - vec2(12.0, 0.0)) / vec2(10.0, 5.0)).length() < 1.01)
    );
}

const RIVER: &str = "[[water]]\nshape = 'river'\npath = [[-90, 5, 0], [-60, 4.9, 0], [-30, 1, 0], [0, 0.5, 0], [30, 0, 0]]\nwidth = 10\nspeed = 2\n";

#[test]
fn a_river_is_white_where_it_is_steep_and_its_foam_goes_with_the_current() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [-45, 60, 0], look_at = [-45, 0, 0], orthographic_height = 8 }}\nweather.beaufort = 0\n{RIVER}"
    );
    let mut renderer = renderer(&text, 160, 80);
    let [before, after] = [1.0, 1.25].map(|seconds| {
        renderer.set_time(seconds);
        radiance(&mut renderer)
    });
    let mismatch = |shift: &u32| before.crop(20, 20, 120, 40).difference(&after.crop(10 + shift, 20, 120, 40));
    let shift = (0..25).min_by(|a, b| mismatch(a).total_cmp(&mismatch(b))).unwrap() as f32 - 10.0;
    assert_within("the foam's speed in m/s", shift * 0.1 / 0.25, 1.5..=2.5);

    renderer.camera_mut().get_mut::<Transform>().unwrap().translation.x = -78.0;
    assert_within("level reach over steep one", radiance(&mut renderer).mean().x / after.mean().x, 0.0..=0.13);
}

#[test]
fn a_river_is_drawn_into_its_lake_with_no_gap_and_as_queries_say() {
    let pond =
        "[[water]]\nshape = 'lake'\ncenter = [60, 0]\nradius = 40\nlevel = 0\nwaves.gerstner = [{ wavelength = 7 }]\n";
    let calm = "[[influence]]\nposition = [40, 0, 8]\nsize = 12\ncalm = 0.8\nflow = [1, 1]";
    let text = format!("{EVEN_SKY}weather.beaufort = 6\n{RIVER}{pond}{calm}");
    let (mut renderer, water) = (renderer(&text, 240, 160), scene(&text).waters().unwrap().at(0.7));
    renderer.set_time(0.7);
    for eye in [vec3(-40.0, 12.0, 3.0), vec3(24.0, 10.0, 3.0), vec3(42.0, 18.0, 3.0)] {
        aim(&mut renderer, eye, eye.with_y(0.0) + vec3(1.0, 0.0, -3.0));
        let drawn = positions(&mut renderer);
        assert_within(&format!("RMS error in m from {eye}"), rms(drawn.errors_from(&water, |_| true)), 0.0..=0.003);
        assert!(eye.x < 40.0 || drawn.pixels().all(|point| point.w == 1.0), "a gap");
    }
}

#[test]
fn an_influence_adds_foam_where_its_map_is_painted() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.png");
    image::GrayImage::from_fn(16, 16, |x, y| [if x < 8 && y < 8 { 255 } else { 0 }].into()).save(&map).unwrap();
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 60, 0], look_at = [0, 0, 0], orthographic_height = 20 }}\nweather.beaufort = 0\n[[water]]\n\
         [[influence]]\nsize = 20\nfeather = 0\nfoam = 1\nmap = '{}'",
        map.display()
    );
    let picture = radiance(&mut renderer(&text, 64, 64));
    let quarters = [(0, 0), (36, 0), (0, 36), (36, 36)].map(|(x, y)| picture.crop(x, y, 28, 28).mean().y / SKY);
    assert!(quarters[0] > 0.5 && quarters[1..].iter().all(|share| *share < 0.05), "{quarters:?}");
}

#[test]
fn two_lakes_that_share_an_edge_look_like_one() {
    let lake = |west: i32, east: i32| {
        format!(
            "[[water]]\nshape = 'lake'\noutline = [[{west}, -30], [{east}, -30], [{east}, 30], [{west}, 30]]\nlevel = 0\n"
        )
    };
    let view = "camera = { position = [-3, 3, 12], look_at = [0, 0, 0] }\nweather.wind_speed = 8\n";
    let bed = "[[object]]\nsize = [200, 1, 200]\nposition = [0, -3.5, 0]\ncolor = [0.5, 0.4, 0.3]";
    let [one, two] = [lake(-30, 30), lake(-30, 0) + &lake(0, 30)]
        .map(|water| radiance(&mut renderer(&format!("{EVEN_SKY}{view}{water}{bed}"), 160, 90)).rows(40..90).shrunk(5));
    assert_within(
        "the worst block's difference",
        worst(one.ratio(&two).greens().map(|ratio| ratio - 1.0)),
        0.0..=0.005,
    );
}

#[test]
fn hiding_one_of_two_adjoining_lakes_leaves_the_other() {
    let lake = |west: i32| {
        format!(
            "[[water]]\nshape = 'lake'\noutline = [[{west}, -9], [{0}, -9], [{0}, 9], [{west}, 9]]\nlevel = 0\n",
            west + 9
        )
    };
    let mut renderer = renderer(&format!("{EVEN_SKY}quality.tier = 'mobile'\n{}{}", lake(-9), lake(0)), 32, 32);
    aim(&mut renderer, Vec3::Y * 8.0, Vec3::ZERO);
    let world = renderer.world_mut();
    let lakes: Vec<Entity> = world.query_filtered::<Entity, With<bevy_limpid::Lake>>().iter(world).collect();
    for lake in lakes {
        renderer.world_mut().entity_mut(lake).insert(Visibility::Hidden);
        assert_within("pixels of water", positions(&mut renderer).marked(|it| it.w == 1.0).len() as f32, 480.0..=544.0);
        renderer.world_mut().entity_mut(lake).insert(Visibility::Inherited);
    }
}
