//! Chooses the exposure from the scene's light, as an incident light meter would.

use std::f32::consts::PI;

use bevy::camera::Exposure;
use bevy::prelude::*;
use bevy_limpid::{CloudLayer, Conditions};
use limpid_core::Inland;

use crate::scene::{Light, Scene, Sun};

/// Tuned by eye: the sky's mean luminance comes out at the inverse of this, before tone mapping.
const SKY_WEIGHT: f32 = 1.3;
/// Tuned by eye. Water is dark, so direct light counts for less than it would on land.
const DIRECT_WEIGHT: f32 = 0.25;
const DIRECT_WEIGHT_ON_LAND: f32 = 0.42;
const DIRECT_WEIGHT_ON_PAINT: f32 = 0.36;
/// An emissive object is at most this many times white, which leaves half floats room for its bloom.
const BRIGHTEST_EMISSION: f32 = 100.0;
/// Past this the deep is left dark.
const MOST_STOPS_UNDER_WATER: f32 = 5.0;
/// How much darker than a picture radiance is drawn, so that the sun's disc fits in a half float.
const RADIANCE_HEADROOM_STOPS: f32 = 5.0;

/// The sun's elevation in degrees, and the mean luminance of Bevy's atmosphere in cd/m² for each lux of sun.
///
/// Measured from renders of the upper hemisphere at sea level.
const ATMOSPHERE_LUMINANCE: [(f32, f32); 4] = [(-6.0, 1e-5), (0.0, 3e-3), (10.0, 0.018), (90.0, 0.03)];

/// The sun's elevation in degrees, and the stops by which the picture is darker for it. Tuned by eye: at sunset the sky
/// near the horizon, which is what the camera and the water see, far outshines its mean.
const SUNSET_STOPS: [(f32, f32); 4] = [(-8.0, 0.0), (-2.0, 2.4), (3.0, 1.0), (14.0, 0.0)];

/// What a sky adds to the scene's light.
#[derive(Component, Clone, Copy)]
pub(super) enum SkyLight {
    /// It scatters the sun's light, and hides the sun at night.
    Atmosphere,
    /// It has light of its own.
    Fixed {
        /// Mean luminance above the horizon, any sun left out, cd/m².
        luminance: f32,
        /// What its sun puts on level ground, lux.
        direct: f32,
    },
}

/// The exposure at which to draw radiance that is read back in cd/m². It ignores the scene's `exposure_ev100`.
#[derive(Component, Clone, Copy)]
pub(crate) struct RadianceExposure(pub Exposure);

/// The scene's light with no cloud, from which the exposure follows in any weather.
#[derive(Component, Clone)]
pub(crate) struct Meter {
    suns: Vec<Sun>,
    /// Mean luminance of the sky, cd/m², and whether the sun lights it.
    sky: (f32, bool),
    /// What direct light adds to the luminance that is drawn as 1: the sun's, and the lamps'.
    direct: [f32; 2],
    emission: f32,
    stops_lost: f32,
    chosen_ev100: Option<f32>,
}

impl Meter {
    pub(super) fn new(scene: &Scene, sky: SkyLight) -> Self {
        let sunlight = scene.suns().map(|sun| sun.illuminance * sun.direction().y.max(0.0)).sum::<f32>();
        let (sky, direct) = match sky {
            SkyLight::Atmosphere => ((scene.suns().map(atmosphere_luminance).sum(), true), sunlight),
            // With no air to light, a low sun would otherwise burn out whatever faces it.
            SkyLight::Fixed { luminance, direct } => {
                ((luminance, false), direct + sunlight.max(scene.suns().map(|sun| 0.5 * sun.illuminance).sum()))
            }
        };
        let level = scene.ocean.as_ref().map_or(0.0, |ocean| ocean.level);
        let lamplight = scene.lights.iter().map(|lamp| illuminance_below(lamp, level)).fold(0.0, f32::max);
        let direct_weight = match scene.looks().any(|look| look.stylized.is_some()) {
            true => DIRECT_WEIGHT_ON_PAINT,
            false if scene.terrain.is_some() => DIRECT_WEIGHT_ON_LAND,
            false => DIRECT_WEIGHT,
        };
        Self {
            suns: scene.suns().collect(),
            sky,
            direct: [direct, lamplight].map(|lux| direct_weight * lux / PI),
            emission: scene.objects.iter().map(|object| object.emissive.max_element()).fold(0.0, f32::max),
            stops_lost: stops_lost_to_depth(scene),
            chosen_ev100: scene.camera.exposure_ev100,
        }
    }

    pub fn exposures(&self, weather: &Conditions) -> (Exposure, RadianceExposure) {
        // Bevy maps a luminance of 1.2 × 2^EV100 to 1.
        let metered = (self.white_luminance(weather) / 1.2).log2();
        (
            Exposure { ev100: self.chosen_ev100.unwrap_or(metered - self.stops_lost) },
            RadianceExposure(Exposure { ev100: metered + RADIANCE_HEADROOM_STOPS }),
        )
    }

    /// The luminance to draw as 1, cd/m².
    fn white_luminance(&self, weather: &Conditions) -> f32 {
        let cloud_of =
            |sun: &Sun| CloudLayer { clear_illuminance: sun.illuminance }.radiance(weather, sun.direction().y).y;
        // An overcast sky is drawn nearly white, as a camera would have it, and a gale is left gloomy.
        let cloud =
            self.suns.iter().map(cloud_of).sum::<f32>() * (0.55 + 0.012 * weather.wind_velocity().length().min(30.0));
        let clear = self.sky.0 * if self.sky.1 { weather.sunlight() } else { 1.0 };
        let sky = if self.suns.is_empty() { clear } else { clear.lerp(cloud, weather.cloud_cover().powi(2)) };
        let lit = SKY_WEIGHT * sky + self.direct[0] * weather.sunlight() + self.direct[1];
        let white = [lit, self.emission].into_iter().find(|white| white.is_normal()).unwrap_or(1.0);
        white.max(self.emission / BRIGHTEST_EMISSION)
    }
}

/// Like an eye, the camera opens up under water, by most of the light that is lost on the way down to it.
fn stops_lost_to_depth(scene: &Scene) -> f32 {
    if scene.looks().any(|look| look.stylized.is_some()) {
        return 0.0;
    }
    let eye = scene.camera.position;
    let lakes =
        scene.inland.iter().filter(|water| water.region.holds(eye.xz())).filter_map(|water| match *water.body {
            Inland::Lake { level, .. } => Some((level?, water.optics)),
            Inland::River(_) | Inland::Flow(_) => None,
        });
    let over = lakes
        .chain(scene.ocean.as_ref().map(|ocean| (ocean.level, ocean.optics)))
        .find(|(level, _)| *level > eye.y as f32);
    // Only the baked water map can tell a lake or a sea from the dry ground beside it.
    let is_wet = |_: &_| {
        (scene.terrain.is_none() && scene.inland.is_empty())
            || scene.waters().is_ok_and(|it| it.at(0.0).body_at(eye).is_some())
    };
    let Some((level, optics)) = over.filter(is_wet) else { return 0.0 };
    let depth = level - eye.y as f32;
    let lost = -optics.contrast_left(depth).max_element().log2();
    (0.7 * lost + 0.5 * depth.min(1.0)).min(MOST_STOPS_UNDER_WATER)
}

fn atmosphere_luminance(sun: Sun) -> f32 {
    let logarithms = ATMOSPHERE_LUMINANCE.map(|(elevation, luminance)| (elevation, luminance.ln()));
    let [logarithm, stops] = [logarithms, SUNSET_STOPS].map(|table| {
        UnevenSampleAutoCurve::new(table).expect("the table has several rows").sample_clamped(sun.elevation_deg)
    });
    sun.illuminance * logarithm.exp() * stops.exp2()
}

/// Lux on the water under a lamp, taken from at least 2 m so that a floating lamp does not black out the rest.
fn illuminance_below(lamp: &Light, level: f32) -> f32 {
    let height = (lamp.position.y as f32 - level).abs().max(2.0);
    lamp.lumens * lamp.color.max_element() / (4.0 * PI * height * height)
}
