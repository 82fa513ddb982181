//! The statistics of the drawn sea: its slopes, its whitecaps, and that it does not repeat.

use bevy_limpid::prelude::*;

use super::*;

fn set_wind(renderer: &mut Renderer, speed: f32) {
    renderer.world_mut().resource_mut::<Weather>().wind.speed = speed;
}

/// Cox and Munk's own method. With the sun overhead, the glitter at each angle counts the facets of one slope.
#[test]
fn glitter_shows_cox_and_munks_slopes_from_any_height() {
    const SIDE: u32 = 160;
    let text = "sky = { kind = 'uniform', luminance = 0 }\nsun.elevation_deg = 90\n\
                camera = { fov_deg = 150, antialiasing = 'none' }\n[[water]]\noptics = { absorption = 1000, scattering = 0 }";
    let mut renderer = renderer(text, SIDE, SIDE);
    for (speed, height) in [(3.0, 4.0), (3.0, 2000.0), (7.0, 12.0), (7.0, 150.0), (14.0, 25.0), (14.0, 2000.0)] {
        set_wind(&mut renderer, speed);
        let (mut moments, mut total) = (Vec2::ZERO, 0.0);
        // From low down the glitter falls on only a few waves, so it takes many places to see them all.
        for place in (0..if height < 100.0 { 60 } else { 4 }).map(|index| vec3(173.0, 0.0, 61.0) * index as f32) {
            aim(&mut renderer, place.with_y(height), place);
            let picture = radiance(&mut renderer);
            // Glitter is grey and foam is bluish. The edge, where no facet is steep enough to glint, has foam alone.
            let edge = picture.crop(0, 0, SIDE, 8).mean();
            let red_per_blueness = if edge.z > 1.01 * edge.x { edge.x / (edge.z - edge.x) } else { 0.0 };
            for (x, y, pixel) in picture.0.enumerate_pixels() {
                let offset = ((uvec2(x, y).as_vec2() + 0.5) / SIDE as f32 * 2.0 - 1.0) * 75_f32.to_radians().tan();
                let eye = offset.extend(1.0).normalize();
                let facet = (eye + Vec3::Z).normalize();
                // L = E F p / (4 cos v cos⁴ f), and a pixel spans cos³ v / (4 cos⁴ f) of the slopes. F hardly changes.
                let chance = (pixel[0] - (pixel[2] - pixel[0]) * red_per_blueness) * eye.z.powi(4);
                moments += chance * (facet.xy() / facet.z).powf(2.0);
                total += chance;
            }
        }
        let expected = 0.003 + 5.08e-3 * speed;
        let seen = moments / total;
        assert_within(
            &format!("slope variance over theirs, {speed} m/s from {height} m"),
            seen.element_sum() / expected,
            0.92..=1.08,
        );
        assert!(speed < 5.0 || seen.x > 1.1 * seen.y, "the wind should stretch the glitter, but it is {seen}");
    }
}

#[test]
fn whitecaps_cover_what_monahan_measured() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 100, 0], look_at = [0, 0, 0], orthographic_height = 200, antialiasing = 'none' }}\n\
         [[water]]\noptics.scattering = 0"
    );
    let mut renderer = renderer(&text, 600, 600);
    let mut cover_at = |speed: f32| {
        set_wind(&mut renderer, speed);
        // Averaged over its life, foam reflects 22% (Koepke 1984). Water without it reflects 2.05%.
        let (bright, albedo): (Vec<f32>, Vec<f32>) = [0.0, 50.0]
            .map(|seconds| {
                renderer.set_time(seconds);
                let picture = radiance(&mut renderer);
                (mean(picture.greens().map(|it| f32::from(it > 0.1 * SKY))), picture.mean().x / SKY - 0.0205)
            })
            .into_iter()
            .unzip();
        (mean(bright), mean(albedo) / 0.22)
    };
    assert_eq!(cover_at(Wind::beaufort(2.0).speed).0, 0.0);
    for speed in [7.0_f32, 10.0, 15.0, 20.0] {
        let expected = 3.84e-6 * speed.powf(3.41);
        let (by_area, by_light) = cover_at(speed);
        assert_within(&format!("white area over Monahan's, {speed} m/s"), by_area / expected, 0.7..=1.4);
        assert_within(&format!("foam's light over Monahan's, {speed} m/s"), by_light / expected, 0.5..=2.0);
    }
}

#[test]
fn a_still_has_the_foam_of_a_running_sea() {
    let text =
        format!("{EVEN_SKY}camera = {{ position = [0, 80, 0], look_at = [0, 0, 0] }}\nweather.beaufort = 8\n[[water]]");
    let mut renderer = renderer(&text, 128, 128);
    renderer.set_time(103.0);
    let still = radiance(&mut renderer);
    for fps in [16, 60] {
        renderer.set_time(100.0);
        renderer.settle().unwrap();
        for frame in 1..=3 * fps {
            renderer.advance_to(100.0 + f64::from(frame) / f64::from(fps));
            renderer.draw().unwrap();
        }
        assert_within(&format!("difference at {fps} Hz"), still.difference(&radiance(&mut renderer)), 0.0..=0.025);
    }
}

#[test]
fn the_sea_does_not_repeat_from_above() {
    const SIDE: u32 = 256;
    let text = "camera = { position = [0, 500, 0], look_at = [0, 0, 0], antialiasing = 'none' }\nsun.elevation_deg = 55\n\
                weather.beaufort = 6\n[[water]]";
    let mut renderer = renderer(text, SIDE, SIDE);
    for (width, rain) in [(2000.0, 0.0), (700.0, 0.0), (2000.0, 10.0)] {
        renderer.world_mut().resource_mut::<Weather>().rain_mm_per_hour = rain;
        let scaling_mode = bevy::camera::ScalingMode::FixedVertical { viewport_height: width };
        renderer
            .camera_mut()
            .insert(Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() }));
        let picture = radiance(&mut renderer);
        let (centre, spread) = (picture.mean().y, deviation(picture.greens()));
        let values: Vec<f32> = picture.greens().map(|value| (value - centre) / spread).collect();

        // Three of the dominant waves, which are 65 m long.
        let nearest = 195.0 / width * SIDE as f32;
        let side = SIDE as i32;
        let lags = (0..side / 2).flat_map(|y| (-side / 2..side / 2).map(move |x| ivec2(x, y)));
        let correlations = lags.filter(|lag| lag.as_vec2().length() > nearest).map(|lag| {
            let rows = (0..side - lag.y).step_by(8).map(|y| (y * side + (-lag.x).max(0), side - lag.x.abs()));
            let pairs = rows.flat_map(|(start, length)| start..start + length);
            mean(pairs.map(|at| values[at as usize] * values[(at + lag.y * side + lag.x) as usize]))
        });
        assert_within(
            &format!("highest autocorrelation over {width} m, rain {rain}"),
            correlations.fold(0.0, f32::max),
            0.0..=0.3,
        );
    }
}
