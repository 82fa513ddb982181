//! The drawn surf is the queried one, and the water's edge is where and how it should be.

use bevy_limpid::prelude::*;

use super::*;

fn beach(at: Vec2) -> f32 {
    (at.x - 60.0) / 25.0 + 0.3 * (at.y / 23.0).sin()
}

#[test]
fn surf_is_drawn_where_queries_say_it_is_at_any_tide() {
    let (_folder, ground) = terrain(240, beach);
    let text = format!(
        "{EVEN_SKY}{ground}weather.beaufort = 4\n[[water]]\nwaves.swell = [{{ height = 2, period = 10, from_deg = 250 }}]\n"
    );
    let mut renderer = renderer(&text, 320, 180);
    for (level, x, seconds) in [(0.0, -20.0, 3.0), (0.0, 25.0, 9.0), (0.0, 58.0, 2_592_000.0), (2.0, 100.0, 14.0)] {
        let world = renderer.world_mut();
        world.query_filtered::<&mut Transform, With<Ocean>>().single_mut(world).unwrap().translation.y = level;
        // As if the scene had started at that level.
        let water = scene(&format!("{text}level = {level}")).waters().unwrap().at(seconds);
        let eye = vec3(x, level + 6.0, 5.0);
        renderer.set_time(seconds);
        aim(&mut renderer, eye, eye + vec3(-7.0, -6.0, 2.0));
        let drawn = positions(&mut renderer);
        let errors = drawn.errors_from(&water, |point| point.distance(eye) < 20.0);
        assert!(errors.len() > 10_000);
        assert_within(&format!("RMS error in m at x = {x}"), rms(errors), 0.0..=0.009);
        assert!(
            drawn.pixels().all(|point| point.w == 0.0 || point.y > beach(point.xz()) - 0.02),
            "water under the bed"
        );
    }
}

#[test]
fn white_water_lies_in_the_surf_and_farther_out_under_bigger_waves() {
    let (_folder, ground) = terrain(240, beach);
    let outermost = [0.6, 1.8].map(|height| {
        let camera = "camera = { position = [0, 200, 0], look_at = [0, 0, 0], orthographic_height = 120 }\nweather.beaufort = 0\n";
        let text = format!("{EVEN_SKY}{ground}{camera}[[water]]\noptics = {{ absorption = 30, scattering = 0 }}\nwaves.swell = [{{ height = {height} }}]");
        let mut renderer = renderer(&text, 200, 100);
        let foam = [0.0, 2.5, 5.0, 7.5].map(|seconds| {
            renderer.set_time(seconds);
            let white = radiance(&mut renderer).marked(|pixel| pixel.z > 0.5 * SKY);
            white.iter().map(|pixel| -beach(1.2 * (pixel.as_vec2() - vec2(99.5, 49.5)))).fold(0.0, f32::max)
        });
        Vec4::from(foam).max_element() / height
    });
    outermost.iter().for_each(|&depth| assert_within("depth of the outermost white water over Hs", depth, 1.2..=3.5));
}

#[test]
fn a_pit_behind_a_ridge_is_dry_from_above_and_from_within() {
    let (_folder, ground) =
        terrain(120, |at| if at.distance(vec2(30.0, 0.0)) < 12.0 { -4.0 } else { (at.x / 5.0).min(1.5) });
    let dry = format!(
        "{EVEN_SKY}{ground}camera = {{ position = [30, 25, 0], look_at = [30, 0, 0] }}\nweather.beaufort = 3\n"
    );
    let [mut dry, mut wet] =
        [dry.clone(), dry + "[[water]]"].map(|text| renderer(&format!("terrain.shore = 'sand'\n{text}"), 96, 96));
    for (eye, target) in [(vec3(30.0, 25.0, 0.0), vec3(30.0, 0.0, 0.0)), (vec3(33.0, -2.0, 0.0), vec3(20.0, -1.0, 0.0))]
    {
        [&mut dry, &mut wet].into_iter().for_each(|renderer| aim(renderer, eye, target));
        assert!(positions(&mut wet).pixels().all(|point| point.w == 0.0));
        assert_within("difference from no water", radiance(&mut dry).difference(&radiance(&mut wet)), 0.0..=0.001);
        assert!(!wet.camera_mut().contains::<Underwater>());
    }
}

#[test]
fn the_wet_band_is_a_third_darker_and_reaches_five_centimetres() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 0.25, 2], look_at = [0, 0.05, 0], orthographic_height = 0.2 }}\nweather.beaufort = 0\n\
         [[water]]\n[[object]]\nsize = [8, 2, 2]\nposition = [0, 0, -1]\ncolor = [0.6, 0.6, 0.6]"
    );
    let mut renderer = renderer(&text, 400, 100);
    let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));
    let between = |low: f32, high: f32| {
        let wall =
            picture.pixels().zip(places.pixels()).filter(|(_, point)| point.w == 0.0 && (low..high).contains(&point.y));
        mean(wall.map(|(pixel, _)| pixel.y))
    };
    let dry = between(0.1, 0.15);
    assert_within("wet over dry", between(0.005, 0.03) / dry, 0.69..=0.72);
    assert_within("at 5 cm, over dry", between(0.048, 0.052) / dry, 0.76..=0.94);
    assert_within("at 8 cm, over dry", between(0.075, 0.085) / dry, 0.995..=1.005);
}

#[test]
fn the_shoreline_is_smooth_with_and_without_msaa() {
    for antialiasing in ["none", "msaa4"] {
        let text = format!(
            "{EVEN_SKY}camera = {{ position = [0, 60, 0], look_at = [0, 0, 0], antialiasing = '{antialiasing}' }}\nweather.beaufort = 0\n\
             quality.wet_band = false\n[[water]]\noptics = {{ absorption = 1000, scattering = 0 }}\n\
             [[object]]\nsize = [200, 1, 200]\nrotation_deg = [12, 4, 0]\nposition = [0, -0.5, 0]"
        );
        let picture = radiance(&mut renderer(&text, 64, 64));
        // A jagged edge moves a whole pixel at once; a smooth one moves a little in every column.
        let land: Vec<f32> =
            (0..64).map(|x| picture.crop(x, 0, 1, 64).mean().y * 64.0 / picture.at(ivec2(0, 0)).y).collect();
        let steps: Vec<f32> = land.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
        assert_within(
            &format!("largest step in pixels, {antialiasing}"),
            steps.iter().copied().fold(0.0, f32::max),
            0.03..=0.3,
        );
    }
}

#[test]
fn foam_gathers_round_what_pierces_a_rough_surface() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 9, 9], look_at = [0, 0, 0] }}\nweather.beaufort = 3\n[[water]]\n\
         [[object]]\nshape = 'cylinder'\nsize = [2, 6, 2]\ncolor = [0, 0, 0]"
    );
    let mut renderer = renderer(&text, 240, 160);
    let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));
    let ring = |inner: f32, outer: f32| {
        let water = picture
            .pixels()
            .zip(places.pixels())
            .filter(|(_, point)| point.w == 1.0 && (inner..outer).contains(&point.xz().length()));
        mean(water.map(|(pixel, _)| f32::from(pixel.x > 0.2 * SKY)))
    };
    assert_within("white beside it", ring(1.0, 1.3), 0.2..=1.0);
    assert_within("white away from it", ring(2.5, 6.0), 0.0..=0.01);
}

#[test]
fn the_edge_of_a_shallow_terrain_does_not_show_from_above() {
    let (_folder, ground) = terrain(200, |_| -10.0);
    let text = format!(
        "{EVEN_SKY}{ground}camera = {{ position = [-100, 200, 0], look_at = [-100, 0, 0], orthographic_height = 120 }}\nweather.beaufort = 0\n\
         [[water]]\nwaves.swell = [{{ height = 1, period = 12 }}]"
    );
    let picture = radiance(&mut renderer(&text, 60, 60));
    let [outside, inside] = [27, 31].map(|x| picture.crop(x, 0, 2, 60).mean().y);
    assert_within("just outside over just inside", outside / inside, 0.95..=1.05);
}

#[test]
fn a_shoals_pale_patch_stays_over_it_as_waves_pass() {
    let (_folder, ground) = terrain(80, |at| -12.0 + 10.0 * (-(at.x / 4.0).powi(2)).exp());
    let text = format!(
        "{EVEN_SKY}{ground}camera = {{ position = [0, 50, 0], look_at = [0, 0, 0], orthographic_height = 24 }}\nweather.beaufort = 0\n\
         [[water]]\nwaves.gerstner = [{{ wavelength = 5, steepness = 0.25 }}]"
    );
    let mut renderer = renderer(&text, 96, 96);
    let centres = [0.0, 0.45, 0.9, 1.35].map(|seconds| {
        renderer.set_time(seconds);
        let picture = radiance(&mut renderer);
        let pale: Vec<f32> = (0..96).map(|x| picture.crop(x, 0, 1, 96).mean().y.powi(3)).collect();
        (0..96).zip(&pale).map(|(x, pale)| x as f32 / 4.0 * pale).sum::<f32>() / pale.iter().sum::<f32>()
    });
    // Refraction alone moves a bed 2 m down by a quarter of the slope for each metre, either way.
    assert_within(
        "how far its centre moves in m",
        Vec4::from(centres).max_element() - Vec4::from(centres).min_element(),
        0.0..=0.25,
    );
}

#[test]
fn a_box_that_is_ground_has_the_surf_that_queries_say() {
    let scene = Scene::load("bench-shore").unwrap();
    let water = scene.waters().unwrap().at(5.0);
    let depth = water.sample_with_bed(DVec2::new(10.0, 7.0)).unwrap().1.depth.unwrap();
    assert_within("depth over the sand, m", depth, 2.19..=2.21);
    let (mut renderer, eye) = (Renderer::new(&scene, size(160, 90)).unwrap(), vec3(15.0, 5.0, 20.0));
    renderer.set_time(5.0);
    aim(&mut renderer, eye, vec3(20.0, 0.0, 18.0));
    let errors = positions(&mut renderer).errors_from(&water, |point| point.distance(eye) < 20.0);
    assert_within("RMS error, m", rms(errors), 0.0..=0.004);
}

#[test]
fn a_coast_looks_the_same_when_there_is_also_a_lake_out_of_sight() {
    let (_folder, ground) = terrain(240, beach);
    for tier in ["desktop", "mobile"] {
        let coast = format!(
            "{ground}sun = {{}}\nquality.tier = '{tier}'\ncamera = {{ position = [50, 6, 0], look_at = [20, 0, 10] }}\n\
             [[water]]\nwaves.swell = [{{ height = 1.5 }}]\n"
        );
        let lake = "[[water]]\nshape = 'lake'\ncenter = [500, 0]\nradius = 2\nlevel = 9\ndepth = 1";
        let [alone, with_lake] = ["", lake].map(|lake| radiance(&mut renderer(&format!("{coast}{lake}"), 96, 54)));
        assert_within(tier, alone.difference(&with_lake), 0.0..=0.002);
    }
}

#[test]
fn breakers_throw_up_spray_unless_they_are_calmed() {
    let (_folder, ground) = terrain(240, beach);
    let mut renderer = renderer(
        &format!(
            "{EVEN_SKY}{ground}camera = {{ position = [25, 1.5, 20], look_at = [0, 1, 0] }}\nweather.beaufort = 0\n\
             [[water]]\nwaves.swell = [{{ height = 2 }}]\n\
             [[object]]\nposition = [8, 0, 0]\nsize = [1, 60, 200]\ncolor = [0.01, 0.01, 0.01]"
        ),
        128,
        72,
    );
    // Spray does not show against foam or this sky, so there is a dark wall behind the bore.
    let whitened = |renderer: &mut Renderer| {
        let [without, with] = [false, true].map(|spray| {
            renderer.camera_mut().insert(WaterQuality { spray, ..default() });
            radiance(renderer)
        });
        with.ratio(&without).marked(|ratio| ratio.x > 1.3).len()
    };
    assert!(whitened(&mut renderer) > 30);
    let calm = WaterInfluence { calm: 1.0, size: Vec3::splat(2000.0), ..default() };
    renderer.world_mut().spawn(calm);
    assert_eq!(whitened(&mut renderer), 0);
}
