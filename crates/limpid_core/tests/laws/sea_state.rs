use std::f64::consts::TAU;
use std::sync::Arc;

use limpid_core::buoy::{BuoyBand, BuoyDirection, BuoySpectrum};
use limpid_core::glam::{DVec2, Vec3};
use limpid_core::internal::{CASCADES, RINGS};
use limpid_core::{Optics, Sea, SeaState, Swell, Waves, Wind};

use crate::{assert_within, mean, queried_bearing, queried_height, scattered, sea, wind};

#[test]
fn wave_height_follows_the_wmo_table() {
    for (force, height) in (2..).zip([0.2, 0.6, 1.0, 2.0, 3.0, 4.0, 5.5, 7.0, 9.0, 11.5, 14.0]) {
        let sea = sea(Wind::beaufort(force as f32), Waves::default());
        assert_within(0.1, queried_height(&sea), height, &format!("Hs at force {force}"));
    }
}

#[test]
fn fetch_limits_the_height_as_in_jonswap_and_never_raises_it() {
    let with_fetch = |km| queried_height(&sea(wind(15.0), Waves { fetch_km: Some(km), ..Waves::default() }));
    for km in [1.0, 10.0, 50.0] {
        assert_within(0.1, with_fetch(km), 1.63e-3 * 15.0 * (f64::from(km) * 1e3 / 9.81).sqrt(), "Hs with fetch");
    }
    assert_eq!(with_fetch(5000.0), queried_height(&sea(wind(15.0), Waves::default())));
}

#[test]
fn slope_variance_follows_cox_and_munk() {
    for speed in [3.0, 4.0, 5.0, 7.0, 9.4, 12.0, 14.0] {
        let slope = sea(wind(speed as f32), Waves::default()).statistics(0.0).slope_covariance();
        assert_within(0.15, slope.x_axis.x + slope.y_axis.y, 0.003 + 5.08e-3 * speed, &format!("mss at {speed} m/s"));
        assert_within(0.15, slope.x_axis.x, 3.16e-3 * speed, "  along the wind");
        assert_within(0.15, slope.y_axis.y, 0.003 + 1.92e-3 * speed, "  across it");
    }
}

#[test]
fn the_statistics_describe_the_queried_surface() {
    let sea = sea(wind(9.4), Waves { choppiness: 0.0, ..Waves::default() });
    let surface = sea.at(3.0);
    let queried = mean(scattered(8000, 5000.0).map(|p| f64::from(surface.sample(p).normal.y.powi(-2) - 1.0)));
    let stated = sea.statistics(3.0).cascades[..4].iter().map(|cascade| cascade.slope_variance()).sum();
    assert_within(0.05, queried, stated, "slope variance of the displacing cascades");
}

#[test]
fn the_mean_level_is_the_still_level() {
    let surface = sea(Wind::beaufort(8.0), Waves::default()).at(0.0);
    let level = mean(scattered(200_000, 20_000.0).map(|point| surface.height(point).into()));
    assert!(level.abs() < 0.02, "{level}");
}

#[test]
fn still_air_gives_flat_water_and_a_light_breeze_no_whitecaps() {
    let still = sea(wind(0.0), Waves::default());
    let water = still.at(5.0).sample(DVec2::new(3.0, 4.0));
    assert_eq!((water.height, water.normal, water.velocity), (0.0, Vec3::Y, Vec3::ZERO));
    assert_eq!(still.statistics(0.0).slope_covariance().to_cols_array(), [0.0; 4]);
    assert_eq!(wind(3.3).whitecap_cover(), 0.0);
}

#[test]
fn every_allowed_wind_and_fetch_gives_a_finite_sea() {
    for speed in [1e-6, 0.01, 0.3, 1.0, 2.0, 30.0, 100.0] {
        for fetch_km in [None, Some(0.0), Some(1e-6), Some(0.002), Some(0.3), Some(1e5)] {
            let sea = sea(wind(speed), Waves { fetch_km, choppiness: 1.5, ..Waves::default() });
            let water = sea.at(1.0).sample(DVec2::ONE);
            assert!(sea.amplitudes()[1].iter().all(|amplitude| amplitude.is_finite()), "{speed} m/s, {fetch_km:?}");
            assert!(water.height.is_finite() && water.normal.is_normalized() && water.velocity.is_finite());
            assert!(sea.statistics(0.0).slope_covariance().is_finite());
        }
    }
}

#[test]
fn bad_values_are_refused_by_name() {
    let error = Sea::new(1, SeaState { wind: wind(f32::NAN), waves: Waves::default(), comfort: None }).unwrap_err();
    assert_eq!(error.field, "wind_speed");
}

#[test]
fn wind_waves_come_from_the_winds_side() {
    for from_deg in [20.0, 90.0, 200.0, 270.0] {
        let bearing = queried_bearing(&sea(Wind::beaufort(5.0).coming_from(from_deg), Waves::default()));
        assert!((bearing - f64::from(from_deg)).abs() < 4.0, "{bearing} for {from_deg}");
    }
}

#[test]
fn a_swell_has_its_height_period_and_bearing() {
    for period in [4.0, 8.5, 10.0, 16.0, 25.0] {
        let swell = Swell { height: 1.0, period, from_deg: Some(250.0), ..Swell::default() };
        let sea = sea(wind(0.0), Waves { swell: vec![swell], ..Waves::default() });
        let surface = sea.at(100.0);
        let rise =
            mean(scattered(6000, 9000.0).map(|point| f64::from(surface.sample(point).velocity.y).powi(2))).sqrt();
        assert_within(0.04, queried_height(&sea), 1.0, "Hs of a swell");
        assert_within(0.03, TAU * queried_height(&sea) / 4.0 / rise, period.into(), "its period");
        assert!((queried_bearing(&sea) - 250.0).abs() < 2.0);
    }
}

#[test]
fn a_buoy_record_keeps_its_height_and_bearing_in_any_wind() {
    let band = |i: u8| BuoyBand {
        frequency_hz: 0.05 + 0.01 * f64::from(i),
        density: 2.0 * (-(f64::from(i) - 6.0).powi(2) / 8.0).exp(),
        direction: Some(BuoyDirection { alpha1_deg: 70.0, r1: Some(0.8), alpha2_deg: None, r2: None }),
    };
    let record = Arc::new(BuoySpectrum::new("2020-01-01T00:00".parse().unwrap(), (0..44).map(band).collect()).unwrap());
    for force in [0.0, 4.0, 9.0] {
        let sea =
            sea(Wind::beaufort(force).coming_from(250.0), Waves { buoy: Some(record.clone()), ..Waves::default() });
        assert_within(0.05, queried_height(&sea), record.significant_height(), "Hs of a record");
        assert!((queried_bearing(&sea) - 70.0).abs() < 5.0, "{}", queried_bearing(&sea));
    }
}

#[test]
fn the_cascades_split_the_spectrum_without_gap_or_overlap() {
    assert!(RINGS.is_sorted_by(|a, b| a.wavenumber < b.wavenumber));
    for (index, cascade) in CASCADES.iter().enumerate().skip(1) {
        let modes: usize = RINGS.iter().filter(|ring| ring.cascade == index).map(|ring| ring.modes.len()).sum();
        let disc = |wavelength: f64| TAU / 2.0 * (TAU / wavelength).powi(2);
        let band = disc(cascade.shortest_wavelength()) - disc(CASCADES[index - 1].shortest_wavelength());
        assert_within(0.01, modes as f64 * cascade.mode_spacing().powi(2), band, "area of a band");
    }
}

#[test]
fn an_artists_colour_is_the_colour_of_deep_water() {
    let color = Vec3::new(0.02, 0.2, 0.1);
    let optics = Optics::from_color(color, 5.0);
    let u = optics.backscattering() / (optics.absorption + optics.backscattering());
    let reflectance = (0.084 + 0.17 * u) * u;
    assert!((reflectance / reflectance.y).abs_diff_eq(color / color.y, 1e-3));
    assert!(Optics::from_color(color, 50.0).absorption.abs_diff_eq(optics.absorption / 10.0, 1e-4));
}
