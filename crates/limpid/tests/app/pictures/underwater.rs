//! The view from below, and from the waterline.

use std::sync::{Arc, Mutex};

use bevy_limpid::prelude::*;

use super::*;

#[test]
fn the_sky_fits_in_snells_window() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, -2, 0], look_at = [0, 0, 0], fov_deg = 120 }}\nweather.beaufort = 0\n\
         quality.motes = false\n[[water]]\noptics.jerlov = 'pure'"
    );
    let picture = radiance(&mut renderer(&text, 256, 256));
    let centre = picture.at(ivec2(128, 128)).z;
    let radius = (picture.marked(|pixel| pixel.z > 0.3 * centre).len() as f32 / std::f32::consts::PI).sqrt();
    assert_within(
        "half angle in degrees",
        (radius / 128.0 * 60_f32.to_radians().tan()).atan().to_degrees(),
        48.4..=48.8,
    );
    assert_within("its middle over the sky, by n²", centre / SKY / 1.333_f32.powi(2), 0.9..=1.0);
}

#[test]
fn deep_things_darken_with_the_water_unless_they_glow() {
    let things = "[[object]]\nposition = [-0.6, 0, 0]\ncolor = [0.8, 0.8, 0.8]\n[[object]]\nposition = [0.6, 0, 0]\ncolor = [0, 0, 0]\nemissive = [9e4, 9e4, 9e4]";
    let view = "camera = { position = [0, 0, 2.5], look_at = [0, 0, 0], fov_deg = 90 }\nweather.beaufort = 0\nquality.motes = false\n";
    let [shallow, middle, deep] = [2, 20, 60].map(|depth| {
        let text = format!("{EVEN_SKY}{view}[[water]]\nlevel = {depth}\noptics.jerlov = 'pure'\n{things}");
        let picture = radiance(&mut renderer(&text, 64, 64));
        [ivec2(21, 32), ivec2(42, 32), ivec2(1, 36)].map(|at| picture.at(at).y)
    });
    for [white, glowing, water] in [middle, deep] {
        assert_within(
            "a white box's darkening over the water's",
            (white / shallow[0]) / (water / shallow[2]),
            0.98..=1.02,
        );
        assert_within("a glowing box's", glowing / shallow[1], 0.985..=1.015);
    }
    assert!(deep[2] < 0.05 * shallow[2]);
}

#[test]
fn no_antialiasing_leaves_a_bright_rim() {
    for antialiasing in ["none", "msaa4", "msaa8", "taa"] {
        let view = format!(
            "{EVEN_SKY}camera = {{ position = [0, -20, 15], look_at = [0, -20, 0], fov_deg = 15, antialiasing = '{antialiasing}' }}\n\
             quality.motes = false\n[[water]]\noptics.jerlov = 'IB'\n"
        );
        let cylinder = "[[object]]\nshape = 'cylinder'\nsize = [1, 9, 1]\nposition = [0, -20, 0]\nrotation_deg = [0, 0, 20]\ncolor = [0.01, 0.01, 0.01]";
        let [water, with] = ["", cylinder].map(|thing| radiance(&mut renderer(&format!("{view}{thing}"), 96, 96)));
        let ratios = with.ratio(&water);
        assert_within(antialiasing, ratios.greens().fold(0.0, f32::max), 0.99..=1.01);
        assert!(ratios.at(ivec2(48, 48)).y < 0.95);
    }
}

/// A red wall fills the view. Through air it is red, and any water in the way takes all of that out.
#[test]
fn the_two_sides_of_the_waterline_meet_exactly() {
    let wall = "[[object]]\nsize = [900, 900, 1]\nposition = [0, 0, -60]\ncolor = [0, 0, 0]\nemissive = [1000, 0, 0]";
    let text = format!(
        "sky = {{ kind = 'uniform', luminance = 0 }}\ncamera = {{ fov_deg = 80, antialiasing = 'none' }}\nweather.beaufort = 6\n\
         quality.reflections = 'sky'\n[[water]]\noptics = {{ absorption = [1e4, 0.1, 0.1], scattering = 0.2 }}\n{wall}"
    );
    let mut renderer = renderer(&text, 64, 48);
    let (mut split_frames, mut wrong_pixels) = (0, 0);
    for frame in 0..100 {
        let seconds = f64::from(frame) / 30.0;
        let surface = surface_of(&text, seconds);
        let eye = Vec3::Y * (surface.height(DVec2::new(0.0, -0.1)) + 0.1 * (frame as f32 * 0.7).sin());
        renderer.set_time(seconds);
        aim(&mut renderer, eye, eye + Vec3::NEG_Z);
        let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));

        // Wherever the wall is the nearest thing, it was seen through air exactly if the lens there is above the water.
        let wall_pixels = places.marked(|place| place.w == 0.0);
        let clearance = |at: IVec2| {
            let lens = eye + (places.at(at).xyz() - eye) * 0.1 / 59.5;
            lens.y - surface.height(lens.xz().as_dvec2())
        };
        let (air, water): (Vec<IVec2>, Vec<IVec2>) = wall_pixels.iter().partition(|&&at| picture.at(at).x > 10.0);
        // The queries match the mesh only to a centimetre or so. Nearer than that, the wall's own height tells: a ray
        // that never crosses the surface ends on the side where it began.
        let ends_in_air = |at: IVec2| places.at(at).y > surface.height(places.at(at).xz().as_dvec2());
        let is_clear = |at: &&IVec2| (places.at(**at).y - surface.height(places.at(**at).xz().as_dvec2())).abs() > 0.7;
        wrong_pixels += air.iter().filter(is_clear).filter(|&&at| !ends_in_air(at) || clearance(at) < -0.02).count();
        wrong_pixels += water.iter().filter(is_clear).filter(|&&at| ends_in_air(at) || clearance(at) > 0.02).count();
        split_frames += u32::from(!air.is_empty() && !water.is_empty());
    }
    assert_within("frames with both sides", split_frames as f32, 30.0..=100.0);
    assert_eq!(wrong_pixels, 0);
}

#[test]
fn a_long_lens_looking_up_has_no_stray_haze() {
    let mut renderer = renderer(&format!("{EVEN_SKY}camera.antialiasing = 'none'\n[[water]]"), 48, 48);
    let height = surface_of("[[water]]", 0.0).height(DVec2::ZERO);
    for (fov, pitch) in [(10.0, 45_f32), (10.0, 89.0), (100.0, 89.0)] {
        set_fov(&mut renderer, fov);
        for above in [0.03, 0.1, 1.0] {
            let eye = Vec3::Y * (height + above);
            aim(&mut renderer, eye, eye + Quat::from_rotation_x(pitch.to_radians()) * Vec3::NEG_Z);
            let haze = worst(radiance(&mut renderer).pixels().map(|pixel| pixel.x / SKY - 1.0));
            assert_within(&format!("haze at {fov}°, {pitch}°, {above} m"), haze, 0.0..=0.002);
        }
    }
}

#[test]
fn a_camera_is_told_when_it_goes_in_and_out() {
    let mut renderer = renderer(&format!("{EVEN_SKY}weather.beaufort = 0\n[[water]]"), 16, 16);
    let crossings = Arc::new(Mutex::new(Vec::new()));
    let log = crossings.clone();
    renderer
        .camera_mut()
        .observe(move |crossed: On<CameraCrossedSurface>| log.lock().unwrap().push(crossed.is_underwater));
    for height in [1.0, 0.002, -0.002, -1.0, -2.0, 0.002, -0.002, 0.5] {
        aim(&mut renderer, Vec3::Y * height, Vec3::X * 9.0);
        radiance(&mut renderer);
        assert!(height.abs() < 0.01 || renderer.camera_mut().contains::<Underwater>() == (height < 0.0));
    }
    assert_eq!(*crossings.lock().unwrap(), [true, false]);
}

#[test]
fn sunlight_comes_down_in_shafts_past_drifting_motes() {
    let text = "camera = { position = [0, -4, 0], look_at = [0, -4, -5], fov_deg = 70 }\nsun = { elevation_deg = 55, azimuth_deg = 0 }\n\
                weather.beaufort = 3\n[[water]]\noptics.jerlov = 'IB'";
    let mut renderer = renderer(text, 320, 180);
    let mut with = |light_shafts, motes| {
        renderer.camera_mut().insert(WaterQuality { light_shafts, motes, ..default() });
        radiance(&mut renderer).rows(90..180)
    };
    let (plain, shafts, motes) = (with(false, false), with(true, false), with(false, true));
    assert_within("contrast of the shafts", deviation(shafts.ratio(&plain).greens()), 0.02..=0.5);
    assert_within("their mean", shafts.mean().y / plain.mean().y, 0.97..=1.03);
    assert_within("pixels with motes", motes.ratio(&plain).marked(|ratio| ratio.y > 1.03).len() as f32, 5.0..=1000.0);
}

#[test]
fn mist_hides_the_distance_by_its_visibility() {
    let wall = "[[object]]\nsize = [900, 900, 1]\nposition = [0, 0, -50.5]\ncolor = [0, 0, 0]\nemissive = [1000, 0, 0]";
    let text = format!(
        "sky = {{ kind = 'uniform', luminance = 0 }}\ncamera.fov_deg = 1\nweather = {{ beaufort = 0, mist = {{ visibility = 100, height = 2 }} }}\n[[water]]\n{wall}"
    );
    let mut renderer = renderer(&text, 16, 16);
    for height in [2.0_f32, 6.0] {
        let depths = (0..12).map(|index| {
            let eye = vec3(21.0 * index as f32, height, 0.0);
            aim(&mut renderer, eye, eye + Vec3::NEG_Z);
            -(radiance(&mut renderer).mean().x / 1000.0).ln()
        });
        let expected = 20_f32.ln() * 0.5 * (-height / 2.0).exp();
        assert_within(&format!("optical depth over the expected, {height} m up"), mean(depths) / expected, 0.95..=1.05);
    }
}
