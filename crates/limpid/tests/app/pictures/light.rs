//! The light that leaves the water, against published and path-traced figures.

use bevy_limpid::prelude::*;

use super::*;

/// Jerlov type, depth in m, angle from the vertical, and the radiance that a path tracer (Mitsuba 3.9) sees of flat
/// water over a bed of albedo 0.4, under an even sky of radiance 1.
const PATH_TRACED: [(Jerlov, f32, f32, [f32; 3]); 12] = [
    (Jerlov::IB, 0.3, 0.0, [0.2076, 0.2592, 0.2648]),
    (Jerlov::IB, 3.0, 45.0, [0.0475, 0.1652, 0.1975]),
    (Jerlov::IB, 10.0, 70.0, [0.1341, 0.1646, 0.1970]),
    (Jerlov::IB, 100.0, 0.0, [0.0209, 0.0235, 0.0274]),
    (Jerlov::III, 0.3, 70.0, [0.2906, 0.3380, 0.3326]),
    (Jerlov::III, 1.0, 45.0, [0.1193, 0.2159, 0.2022]),
    (Jerlov::III, 3.0, 0.0, [0.0411, 0.1396, 0.1199]),
    (Jerlov::III, 10.0, 0.0, [0.0222, 0.0481, 0.0383]),
    (Jerlov::Coastal5, 1.0, 0.0, [0.1047, 0.1764, 0.1239]),
    (Jerlov::Coastal5, 3.0, 45.0, [0.0423, 0.0927, 0.0517]),
    (Jerlov::Coastal5, 10.0, 70.0, [0.1434, 0.1583, 0.1463]),
    (Jerlov::Coastal5, 100.0, 45.0, [0.0357, 0.0512, 0.0393]),
];

fn from_vertical(degrees: f32) -> Vec3 {
    let (across, up) = degrees.to_radians().sin_cos();
    vec3(across, up, 0.0)
}

fn set_optics(renderer: &mut Renderer, optics: Optics) {
    let world = renderer.world_mut();
    world.query::<&mut Ocean>().single_mut(world).unwrap().optics = optics;
}

#[test]
fn flat_water_matches_a_path_tracer() {
    let bed = "[[object]]\nsize = [4000, 2, 4000]\nposition = [0, -1, 0]";
    let mut renderer =
        renderer(&format!("{EVEN_SKY}camera.fov_deg = 4\nweather.beaufort = 0\n[[water]]\n{bed}"), 16, 16);
    for (class, depth, angle, expected) in PATH_TRACED {
        set_optics(&mut renderer, Optics::jerlov(class));
        let world = renderer.world_mut();
        world.query_filtered::<&mut Transform, With<Ocean>>().single_mut(world).unwrap().translation.y = depth;
        aim(&mut renderer, Vec3::Y * depth + 10.0 * from_vertical(angle), Vec3::Y * depth);
        let (seen, expected) = (radiance(&mut renderer).mean() / SKY, Vec3::from(expected));
        let share_of_bar = ((seen - expected).abs() / (0.1 * expected + 0.004)).max_element();
        assert_within(&format!("{class:?}, {depth} m, {angle}°: error over 10% + 0.004"), share_of_bar, 0.0..=0.75);
    }
}

#[test]
fn flat_black_water_reflects_as_fresnel_says() {
    let text = format!("{EVEN_SKY}camera.fov_deg = 0.5\nweather.beaufort = 0\n[[water]]\noptics.scattering = 0");
    let mut renderer = renderer(&text, 16, 16);
    for (angle, expected) in
        [(0.0, 0.020), (30.0, 0.021), (45.0, 0.028), (60.0, 0.060), (70.0, 0.134), (80.0, 0.348), (85.0, 0.584)]
    {
        aim(&mut renderer, 30.0 * from_vertical(angle), Vec3::ZERO);
        let seen = radiance(&mut renderer).mean().y / SKY;
        assert_within(&format!("reflectance at {angle}°"), seen, expected - 0.002..=expected + 0.002);
    }
}

#[test]
fn a_rough_sea_is_darker_than_the_sky_at_the_horizon() {
    let mut renderer = renderer(&format!("{EVEN_SKY}camera.fov_deg = 20\nweather.beaufort = 5\n[[water]]"), 200, 200);
    for (height, toward) in [(5.0, Vec3::X), (5.0, Vec3::Z), (200.0, Vec3::NEG_X)] {
        aim(&mut renderer, Vec3::Y * height, Vec3::Y * height + toward);
        let first_two_degrees = radiance(&mut renderer).rows(101..120).mean().y / SKY;
        assert_within(&format!("sea over sky, from {height} m towards {toward}"), first_two_degrees, 0.2..=0.55);
    }
}

#[test]
fn every_pixel_follows_the_light_down_to_night() {
    let under = |luminance: f32| {
        let sky = format!("sky = {{ kind = 'uniform', luminance = {luminance} }}");
        radiance(&mut renderer(
            &format!("{sky}\ncamera.position = [20, 15, 24]\nweather.beaufort = 8\n[[water]]"),
            160,
            90,
        ))
    };
    let (day, night) = (under(1000.0), under(0.01));
    let errors =
        day.pixels().zip(night.pixels()).map(|(day, night)| (night.xyz() * 1e5 / day.xyz() - 1.0).abs().max_element());
    assert_within("worst error", errors.fold(0.0, f32::max), 0.0..=0.002);
    assert_eq!(under(0.0).mean(), Vec3::ZERO);
}

#[test]
fn the_far_sea_is_not_speckled() {
    let camera = "camera = { position = [0, 40, 0], look_at = [1000, 0, 0], fov_deg = 12, antialiasing = 'none' }";
    for azimuth in [90, 200] {
        let text = format!("{camera}\nsun.azimuth_deg = {azimuth}\nweather.beaufort = 5\n[[water]]");
        // From just under the horizon in to 500 m.
        let far = |scale: u32| radiance(&mut renderer(&text, 160 * scale, 90 * scale)).shrunk(scale).rows(30..62);
        let (plain, supersampled) = (far(1), far(4));
        assert_within("mean over the supersampled", plain.mean().y / supersampled.mean().y, 0.98..=1.02);
        let variance = |picture: &Picture| deviation(picture.greens()).powi(2);
        assert_within("variance over the supersampled", variance(&plain) / variance(&supersampled), 0.0..=2.0);
    }
}

#[test]
fn an_orthographic_view_is_the_same_from_any_distance() {
    let bed = "[[object]]\nsize = [200, 1, 200]\nposition = [0, -3, 0]\nrotation_deg = [0, 0, 6]";
    let text = format!("{EVEN_SKY}camera.orthographic_height = 40\nweather.beaufort = 2\n[[water]]\n{bed}");
    let mut renderer = renderer(&text, 96, 96);
    for angle in [0.0, 55.0] {
        let [near, far] = [50.0, 500.0].map(|distance| {
            aim(&mut renderer, distance * from_vertical(angle).zyx(), Vec3::ZERO);
            radiance(&mut renderer)
        });
        assert_within(&format!("difference at {angle}°"), near.difference(&far), 0.0..=0.002);
        let (deep, shallow) = (near.crop(0, 40, 8, 16).mean(), near.crop(80, 40, 8, 16).mean());
        assert!(deep.x < 0.5 * shallow.x && deep.z > 2.0 * deep.x, "{deep} should be a darker blue than {shallow}");
    }
}

#[test]
fn a_sun_too_bright_for_half_floats_still_glints() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sky.hdr");
    // The sun stands in the north, 30° up.
    let sky = image::Rgb32FImage::from_fn(512, 256, |x, y| [if (x, y) == (256, 85) { 3e5 } else { 1.0 }; 3].into());
    sky.save(&file).unwrap();
    for force in [0, 5] {
        let text = format!(
            "sky = {{ kind = 'hdr', file = '{}', luminance = 1000 }}\nweather.beaufort = {force}\n\
             camera = {{ position = [0, 10, 0], look_at = [0, 0, -17.3], fov_deg = 20 }}\n[[water]]",
            file.display()
        );
        let brightest = radiance(&mut renderer(&text, 128, 128)).greens().fold(0.0, f32::max);
        assert_within(&format!("brightest water over the sky, force {force}"), brightest / SKY, 5.0..=1e6);
    }
}

#[test]
fn a_shadow_holds_no_glitter() {
    let view =
        "camera = { position = [0, 8, 0], look_at = [0, 0, -14], fov_deg = 20 }\nweather.beaufort = 3\n[[water]]\n";
    let slab = "[[object]]\nsize = [200, 1, 200]\nposition = [0, 60, -118]\n";
    let mean_of = |illuminance: u32, slab: &str| {
        let sun = format!("sun = {{ elevation_deg = 30, azimuth_deg = 0, illuminance = {illuminance} }}\n");
        radiance(&mut renderer(&format!("{EVEN_SKY}{sun}{view}{slab}"), 64, 64)).mean().y
    };
    let unlit = mean_of(0, slab);
    assert_within("shadowed over unlit", mean_of(20_000, slab) / unlit, 0.995..=1.005);
    assert!(mean_of(20_000, "") > 10.0 * unlit);
}
