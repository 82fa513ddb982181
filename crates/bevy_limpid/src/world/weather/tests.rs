use bevy::asset::RenderAssetUsages;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::prelude::*;
use crate::world::testing::*;

fn conditions(app: &App) -> Conditions {
    *app.world().resource::<Conditions>()
}

#[test]
fn rain_falls_at_marshall_and_palmers_rates() {
    for (rain_mm_per_hour, drops) in [(1.0, 152.0), (5.0, 728.0), (25.0, 2506.0)] {
        let rate = Conditions::of(&Weather { rain_mm_per_hour, ..default() }).raindrops_per_square_metre_second();
        assert!((rate / drops - 1.0).abs() < 0.01, "{rate}");
    }
    let dry = Conditions::of(&Weather::clear());
    assert_eq!((dry.raindrops_per_square_metre_second(), dry.mist()), (0.0, None));
}

#[test]
fn a_change_of_weather_is_smooth_even_when_it_is_interrupted() {
    let mut app = sea(Wind::beaufort(4.0));
    let sun = app.world_mut().spawn(CloudLayer { clear_illuminance: 1e5 }).id();
    let measure = |app: &App| {
        let (now, lux) = (conditions(app), app.world().get::<DirectionalLight>(sun).unwrap().illuminance);
        vec4(now.cloud_cover(), now.rain_mm_per_hour() / 15.0, now.wind_velocity().length() / 26.0, lux / 1e5)
    };
    settle(&mut app);
    for (weather, seconds, end) in [(Weather::storm(), 9.0, None), (Weather::overcast(), 11.0, Some([1.0, 0.0, 0.0]))] {
        app.insert_resource(weather.over(10.0));
        for _ in 0..(10.0 * seconds) as u32 {
            let before = measure(&app);
            run(&mut app, 0.1, 10.0);
            assert!(measure(&app).abs_diff_eq(before, 0.04), "{before} to {}", measure(&app));
        }
        assert!(end.is_none_or(|end| measure(&app).xyw() == end.into()) && measure(&app).x > 0.8);
    }
    app.insert_resource(Weather { cloud_cover: f32::NAN, ..default() });
    run(&mut app, 1.0, 10.0);
    assert_eq!(conditions(&app).cloud_cover(), 1.0);
}

#[test]
fn a_rising_wind_moves_no_point_faster_than_the_gale_that_it_becomes() {
    let points: Vec<DVec2> = (0..400).map(|i| DVec2::new(f64::from(i % 20), f64::from(i / 20)) * 37.0 + 5e3).collect();
    let fastest = |from: f32| {
        let mut app = sea(Wind::beaufort(from));
        app.world_mut().resource_mut::<WaterClock>().seconds = 3600.0;
        app.insert_resource(Weather { wind: Wind::beaufort(9.0), ..default() }.over(60.0));
        settle(&mut app);
        let waters = now(&mut app).moment().unwrap().waters().clone();
        let speeds = (0..240).map(|step| 3600.0 + 0.25 * f64::from(step)).flat_map(|seconds| {
            let [before, after] = [0.0, 0.02].map(|later| waters.at(seconds + later).heights(&points));
            before.into_iter().zip(after).map(|(a, b)| (a.unwrap() - b.unwrap()).abs() / 0.02)
        });
        speeds.fold(0.0, f32::max)
    };
    let (rising, steady) = (fastest(3.0), fastest(9.0));
    println!("the fastest point: {rising} m/s while the wind rises, and {steady} m/s in a steady force 9");
    assert!(rising > 1.0 && rising <= steady);
}

#[test]
fn gusts_keep_the_mean_wind_and_travel_with_it() {
    let wind = Wind::beaufort(5.0);
    let mut app = sea(wind);
    let ask = |app: &mut App, offset: f32| {
        let line = |In(offset): In<f32>, wind: WindQuery| -> Vec<Vec2> {
            (0..4000).map(|i| wind.velocity_at(vec2(offset + 61.0 * (i % 40) as f32, 24.0 * (i / 40) as f32))).collect()
        };
        app.world_mut().run_system_cached_with(line, offset).unwrap()
    };
    let natural = ask(&mut app, 0.0);
    let speeds = || natural.iter().map(|it| it.length() / wind.speed);
    assert!((speeds().sum::<f32>() / 4000.0 - 1.0).abs() < 0.03 && speeds().any(|it| it > 1.3));

    // West half slow, and east half fast.
    let (size, texels) = (Extent3d { width: 2, ..default() }, vec![0, 128, 0, 255, 255, 128, 0, 255]);
    let image = Image::new(size, TextureDimension::D2, texels, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
    let map = Some(app.init_asset::<Image>().world_mut().add_asset(image));
    app.insert_resource(WindField { map, size: 1000.0, ..default() });
    settle(&mut app);
    let before = ask(&mut app, 100.0);
    assert!(before[0].abs_diff_eq(Vec2::X * 0.7 * wind.speed, 0.01) && before[13].x > 1.29 * wind.speed);
    run(&mut app, 5.0, 10.0);
    assert!(ask(&mut app, 100.0 + 5.0 * wind.speed).iter().zip(&before).all(|(a, b)| a.abs_diff_eq(*b, 0.02)));
}
