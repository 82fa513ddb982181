//! The weather that the game asks for, and the weather as it is on the way there.

use bevy::prelude::*;
use limpid_core::{Mist, OutOfRange, Wind};

use crate::WeatherHistory;

/// The weather over all water. Change any of it, and everything follows over `transition_seconds`.
///
/// ```
/// # use bevy::prelude::*; use bevy_limpid::prelude::*;
/// fn brew(mut weather: ResMut<Weather>) {
///     *weather = Weather::storm().over(60.0);
/// }
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::weather::conditions"]
pub struct Weather {
    /// The wind.
    pub wind: Wind,
    /// Mist lying on the water.
    pub mist: Option<Mist>,
    /// The share of the sky that a [`CloudLayer`](crate::CloudLayer) covers.
    pub cloud_cover: f32,
    /// Drizzle is under 1, steady rain about 5 and a downpour 25.
    pub rain_mm_per_hour: f32,
    /// How long a change takes, here or to [`Ocean::waves`](crate::Ocean), in seconds of the
    /// [`WaterClock`](crate::WaterClock).
    pub transition_seconds: f32,
    /// Limpid's record of the change that is under way. Save and send it with the rest.
    pub history: WeatherHistory,
}

impl Default for Weather {
    fn default() -> Self {
        Self::clear()
    }
}

impl Weather {
    /// No cloud, and force 4.
    pub fn clear() -> Self {
        Self {
            wind: Wind::default(),
            mist: None,
            cloud_cover: 0.0,
            rain_mm_per_hour: 0.0,
            transition_seconds: 4.0,
            history: default(),
        }
    }

    /// Unbroken cloud, and force 4.
    pub fn overcast() -> Self {
        Self { cloud_cover: 1.0, ..Self::clear() }
    }

    /// Steady rain, and force 3.
    pub fn rain() -> Self {
        Self { wind: Wind::beaufort(3.0), rain_mm_per_hour: 5.0, ..Self::overcast() }
    }

    /// Heavy rain, and force 10.
    pub fn storm() -> Self {
        Self { wind: Wind::beaufort(10.0), rain_mm_per_hour: 15.0, ..Self::overcast() }
    }

    /// The same weather, reached over this many seconds.
    #[must_use]
    pub fn over(self, transition_seconds: f32) -> Self {
        Self { transition_seconds, ..self }
    }

    /// Checks that every value is finite and within its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        self.wind.validate()?;
        self.mist.map_or(Ok(()), |mist| mist.validate())?;
        OutOfRange::check("cloud_cover", self.cloud_cover, 0.0..=1.0)?;
        OutOfRange::check("rain_mm_per_hour", self.rain_mm_per_hour, 0.0..=1000.0)?;
        OutOfRange::check("transition_seconds", self.transition_seconds, 0.0..=1e6)
    }
}

/// The weather as it is now, part of the way to the [`Weather`]. A game's own sky and sounds can read it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::weather::conditions"]
pub struct Conditions {
    wind_velocity: Vec2,
    cloud_cover: f32,
    rain: f32,
    /// The mist's extinction at the still level, 1/m, and that times its height. Unlike a visibility, they can be mixed.
    mist: Vec2,
}

impl Conditions {
    /// Rain dims the view up to about this height, m.
    const RAIN_HEIGHT: f32 = 150.0;

    /// The conditions once a weather has fully arrived.
    pub fn of(weather: &Weather) -> Self {
        Self {
            wind_velocity: limpid_core::internal::heading(weather.wind.from_deg).as_vec2() * weather.wind.speed,
            cloud_cover: weather.cloud_cover,
            rain: weather.rain_mm_per_hour,
            mist: weather.mist.map_or(Vec2::ZERO, |mist| mist.density() * vec2(1.0, mist.height)),
        }
    }

    pub(crate) fn toward(self, to: Self, progress: f32) -> Self {
        // Rain waits for the cloud, and ends before it clears.
        let raining = if to.rain > self.rain { progress.powi(3) } else { 1.0 - (1.0 - progress).powi(3) };
        Self {
            wind_velocity: self.wind_velocity.lerp(to.wind_velocity, progress),
            cloud_cover: self.cloud_cover.lerp(to.cloud_cover, progress),
            rain: self.rain.lerp(to.rain, raining),
            mist: self.mist.lerp(to.mist, progress),
        }
    }

    /// Checks that they could lie between two valid weathers, but for rounding.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("wind_velocity", self.wind_velocity.length(), 0.0..=101.0)?;
        OutOfRange::check("cloud_cover", self.cloud_cover, 0.0..=1.001)?;
        OutOfRange::check("rain", self.rain, 0.0..=1001.0)?;
        self.mist.to_array().into_iter().try_for_each(|it| OutOfRange::check("mist", it, 0.0..=3000.0))
    }

    /// Where the mean wind blows to, m/s, as (x, z).
    pub fn wind_velocity(&self) -> Vec2 {
        self.wind_velocity
    }

    /// The share of the sky that cloud covers.
    pub fn cloud_cover(&self) -> f32 {
        self.cloud_cover
    }

    /// The rate of rain.
    pub fn rain_mm_per_hour(&self) -> f32 {
        self.rain
    }

    /// The drops over 1 mm that land on a square metre in a second: the sizes of Marshall and Palmer 1948, at the
    /// speeds of Atlas, Srivastava and Sekhon 1973.
    pub(crate) fn raindrops_per_square_metre_second(&self) -> f32 {
        let over_a_millimetre = |slope: f32| 8000.0 * (-slope).exp() / slope;
        9.65 * over_a_millimetre(self.drop_slope()) - 10.3 * over_a_millimetre(self.drop_slope() + 0.6)
    }

    /// The slope Λ of the drops' size distribution e^(−ΛD), 1/mm (Marshall and Palmer 1948).
    pub(crate) fn drop_slope(&self) -> f32 {
        4.1 * self.rain.max(1e-9).powf(-0.21)
    }

    /// What hides the distance: the mist and the rain together.
    pub fn mist(&self) -> Option<Mist> {
        // Extinction is twice the drops' cross-section, but the diffracted half hardly leaves the ray, so it is left
        // out.
        let rain = 0.5 * std::f32::consts::PI * 8000.0e-6 / self.drop_slope().powi(3) * f32::from(self.rain > 0.0);
        let [density, column] = (self.mist + rain * vec2(1.0, Self::RAIN_HEIGHT)).to_array();
        let visibility = Mist { visibility: 1.0, ..default() }.density() / density;
        (visibility <= 1.01e6).then(|| Mist { visibility, height: column / density })
    }

    /// The share of the sun's beam that the cloud lets by.
    pub fn sunlight(&self) -> f32 {
        SmoothStepCurve.sample_clamped((1.0 - self.cloud_cover) / 0.45)
    }

    /// The light of a whole sky of this cloud on level ground, over that of the sun with no cloud. Set by eye.
    pub(crate) fn cloud_light(&self) -> f32 {
        0.3.lerp(0.62, self.sunlight()) / (1.0 + 0.35 * self.rain.sqrt())
    }
}
