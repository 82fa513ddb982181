//! What shows through the surface from above, and how it is lit.

use bevy_limpid::prelude::*;

use super::*;

fn bed(depth: f32) -> String {
    format!("[[object]]\nsize = [400, 1, 400]\nposition = [0, {}, 0]\n", -depth - 0.5)
}

#[test]
fn a_thing_under_water_shows_where_snell_puts_it() {
    let plate =
        "[[object]]\nsize = [0.6, 0.02, 0.6]\nposition = [0, -2, -6]\ncolor = [0, 0, 0]\nemissive = [0, 50000, 0]";
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 3, 0], look_at = [0, 0, -4], antialiasing = 'none' }}\nweather.beaufort = 0\n\
         [[water]]\noptics.jerlov = 'pure'\n{plate}"
    );
    let mut renderer = renderer(&text, 160, 160);
    let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));
    let through = mean(picture.marked(|pixel| pixel.y > 5000.0).iter().map(|&at| -places.at(at).z));
    let sine = through / through.hypot(3.0) / 1.333;
    assert_within("where the ray lands, m", through + 2.0 * sine.asin().tan(), 5.95..=6.05);
}

#[test]
fn nothing_above_the_water_is_in_the_refraction() {
    for antialiasing in ["none", "msaa4"] {
        let view = format!(
            "{EVEN_SKY}camera = {{ position = [0, 3, 0], look_at = [0, 0, -3], antialiasing = '{antialiasing}' }}\n\
             quality.reflections = 'sky'\nweather.beaufort = 3\n[[water]]\n{}",
            bed(2.0)
        );
        let pole = "[[object]]\nsize = [0.6, 0.1, 0.1]\nposition = [0, 1.5, -1.5]\nemissive = [50000, 0, 0]\n\
                    [[object]]\nsize = [0.1, 1, 0.1]\nposition = [0.5, 1.2, -2]\nemissive = [50000, 0, 0]";
        let mut renderer = renderer(&format!("{view}{pole}"), 160, 120);
        let solid = positions(&mut renderer).marked(|place| place.w == 0.0);
        let reddened = radiance(&mut renderer).marked(|pixel| pixel.x > 1.1 * pixel.y);
        // MSAA covers part of the pixels next to those whose centres it covers.
        assert_within(antialiasing, farthest(&reddened, &solid), 0.0..=if antialiasing == "none" { 0.0 } else { 1.5 });
    }
}

#[test]
fn the_bed_looks_the_same_in_the_corner_of_the_picture_and_at_its_edge() {
    let sloping = "[[object]]\nsize = [400, 1, 400]\nposition = [0, -2.5, 0]\nrotation_deg = [3, 0, 2]";
    let text = format!(
        "{EVEN_SKY}camera = {{ fov_deg = 90, antialiasing = 'none' }}\nweather.beaufort = 0\n[[water]]\n{sloping}"
    );
    let mut renderer = renderer(&text, 200, 200);
    let (eye, patch) = (vec3(0.0, 4.0, 0.0), vec3(0.0, 0.0, -4.0));
    let [centred, cornered, at_edge] = [patch, vec3(2.0, 0.0, -1.0), vec3(0.0, 3.5, -20.0)].map(|target| {
        aim(&mut renderer, eye, target);
        let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));
        mean(places.marked(|place| place.xyz().distance(patch) < 0.15).iter().map(|&at| picture.at(at).y))
    });
    assert_within("in a corner, over in the middle", cornered / centred, 0.995..=1.005);
    assert_within("at the lower edge, over in the middle", at_edge / centred, 0.99..=1.01);
}

fn sunlit_bed(depth: f32, extra: &str) -> Renderer {
    let text = format!(
        "sky = {{ kind = 'uniform', luminance = 200 }}\nsun = {{ elevation_deg = 65, illuminance = 20000 }}\nweather.beaufort = 2\n\
         camera = {{ position = [0, {}, 0], look_at = [0, -50, 0], orthographic_height = 8, antialiasing = 'none' }}\n\
         quality.motes = false\n[[water]]\noptics.jerlov = 'pure'\n{}{extra}",
        -depth.min(1.0) + 0.2,
        bed(depth)
    );
    renderer(&text, 200, 200)
}

#[test]
fn caustics_move_light_about_without_adding_any() {
    for depth in [1.0, 3.0, 8.0] {
        let mut renderer = sunlit_bed(depth, "");
        let with = radiance(&mut renderer);
        renderer.camera_mut().insert(WaterQuality { caustics: false, motes: false, ..default() });
        let without = radiance(&mut renderer);
        assert_within(
            &format!("mean with over without, {depth} m down"),
            with.mean().y / without.mean().y,
            0.94..=1.06,
        );
        assert_within("their contrast", deviation(with.ratio(&without).greens()), 0.1..=1.5);
    }
}

#[test]
fn caustics_vanish_in_shadow_and_in_the_air() {
    let mut shaded = sunlit_bed(3.0, "[[object]]\nsize = [60, 0.5, 60]\nposition = [0, 6, 0]");
    let picture = radiance(&mut shaded);
    assert_within("contrast in shadow", deviation(picture.greens()) / picture.mean().y, 0.0..=0.005);

    let mut beach = sunlit_bed(3.0, "[[object]]\nsize = [60, 0.5, 60]\nposition = [0, 0.1, 0]");
    aim(&mut beach, Vec3::Y * 3.0, Vec3::ZERO);
    let picture = radiance(&mut beach);
    assert_within("contrast above the surface", deviation(picture.greens()) / picture.mean().y, 0.0..=0.002);
}

#[test]
fn the_shadow_of_a_sunken_thing_fades_with_distance() {
    let darkest = |gap: f32| {
        let text = format!(
            "sky = {{ kind = 'uniform', luminance = 200 }}\nsun = {{ elevation_deg = 90, illuminance = 20000 }}\nweather.beaufort = 0\n\
             camera = {{ position = [0, -9.3, 1.8], look_at = [0, -10, 0], fov_deg = 70 }}\nquality.motes = false\n[[water]]\n{}\
             [[object]]\nsize = [0.8, 0.05, 0.8]\nposition = [0, {}, 0]",
            bed(10.0),
            gap - 10.0
        );
        radiance(&mut renderer(&text, 128, 128)).crop(62, 63, 4, 2).mean().y
    };
    assert_within("8 m under it, over 0.6 m", darkest(8.0) / darkest(0.6), 2.0..=50.0);
}

#[test]
fn waves_shade_each_other_under_a_low_sun() {
    let text = "sky = { kind = 'uniform', luminance = 0 }\nsun = { elevation_deg = 2, azimuth_deg = 270 }\nweather.beaufort = 3\n\
                camera = { position = [0, 25, 0], look_at = [-70, 0, 0], antialiasing = 'none' }\n\
                [[water]]\noptics.scattering = 0\nwaves.swell = [{ height = 4, period = 7 }]";
    let mut renderer = renderer(text, 160, 120);
    // Heights and shares of light, pixel by pixel so that glints do not decide it. One view holds only two waves.
    let mut shares = Vec::new();
    for seconds in [0.0, 25.0, 50.0, 75.0, 100.0, 125.0] {
        renderer.set_time(seconds);
        let [with, without] = [true, false].map(|wave_shadows| {
            renderer.camera_mut().insert(WaterQuality { wave_shadows, ..default() });
            radiance(&mut renderer)
        });
        let places = positions(&mut renderer);
        let lit = places.marked(|place| place.x > -150.0).into_iter().filter(|&at| without.at(at).x > 1.0);
        shares.extend(lit.map(|at| (places.at(at).y, with.at(at).x / without.at(at).x)));
    }
    let kept = |is_wanted: fn(f32) -> bool| mean(shares.iter().filter(|it| is_wanted(it.0)).map(|it| it.1));
    assert_within("light kept in the troughs", kept(|height| height < -1.0), 0.0..=0.06);
    assert_within("light kept on the crests", kept(|height| height > 1.5), 0.7..=1.0);
}

#[test]
fn every_light_shows_and_the_water_follows_them_all() {
    let under = |share: f32, eye_height: f32, lights: [f32; 5]| {
        let [sky, sun, moon, lamp, torch] = lights.map(|light| light * share);
        let text = format!(
            "sky = {{ kind = 'uniform', luminance = {sky} }}\nsun.illuminance = {sun}\nmoon = {{ azimuth_deg = 20, illuminance = {moon} }}\n\
             camera = {{ position = [0, {eye_height}, 9], look_at = [0, -1, 0], fov_deg = 70 }}\n\
             weather = {{ beaufort = 7, mist = {{}} }}\n[[water]]\n{}[[light]]\nposition = [-2, 4, 0]\nlumens = {lamp}\n\
             [[light]]\nposition = [2, -4, 0]\nlook_at = [0, -3, 5]\nlumens = {torch}",
            bed(7.0)
        );
        radiance(&mut renderer(&text, 96, 64))
    };
    let all = [100.0, 900.0, 300.0, 8e4, 5e5];
    for eye_height in [6.0, -4.5] {
        let (bright, dim) = (under(1.0, eye_height, all), under(0.01, eye_height, all));
        assert_within(
            "error at 1% of the light",
            rms(dim.ratio(&bright).greens().map(|ratio| 100.0 * ratio - 1.0)),
            0.0..=0.002,
        );
        assert_eq!(under(0.0, eye_height, all).mean(), Vec3::ZERO);
        for light in 1..5 {
            let others =
                under(1.0, eye_height, std::array::from_fn(|index| if index == light { 0.0 } else { all[index] }));
            assert_within(
                &format!("light {light}'s share from {eye_height} m"),
                1.0 - others.mean().y / bright.mean().y,
                0.01..=0.95,
            );
        }
    }
}
