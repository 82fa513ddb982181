//! How the water absorbs and scatters light.

use glam::{Vec2, Vec3};

use super::OutOfRange;
use crate::shared::{DEEP_REFLECTANCE, PATH_LENGTHENING};

/// Jerlov's classes of natural water, from the clearest to the most turbid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Jerlov {
    /// Water with nothing in it: as blue as water gets.
    Pure,
    /// Clear open ocean.
    IB,
    /// Ordinary open ocean.
    #[default]
    II,
    /// Green, productive ocean.
    III,
    /// Clear coastal water, "1C".
    Coastal1,
    /// Coastal water, "3C".
    Coastal3,
    /// Turbid coastal water, "5C".
    Coastal5,
}

crate::choices!(Jerlov {
    "pure" => Self::Pure,
    "IB" => Self::IB,
    "II" => Self::II,
    "III" => Self::III,
    "1C" => Self::Coastal1,
    "3C" => Self::Coastal3,
    "5C" => Self::Coastal5,
});

/// The medium. Coefficients are per metre, for red, green and blue (650, 550 and 450 nm).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Optics {
    /// Absorption, 1/m.
    pub absorption: Vec3,
    /// Scattering in all directions, 1/m.
    pub scattering: Vec3,
}

impl Default for Optics {
    fn default() -> Self {
        Self::jerlov(Jerlov::default())
    }
}

/// Scattering by the water itself, 1/m, of which half goes backward.
const MOLECULAR_SCATTERING: Vec3 = Vec3::new(0.0007, 0.0015, 0.0035);
/// The share of scattering by particles that goes backward: Henyey-Greenstein with g = 0.924.
const PARTICLE_BACKWARD_SHARE: f32 = 0.017;
/// The u that a `color` of white stands for. Set by eye.
const MILKIEST: f32 = 0.8;

/// The reflectance of deep water, 1/sr (Lee et al. 1999). `u` is backscattering over absorption plus backscattering.
pub fn deep_reflectance(u: f32) -> f32 {
    (DEEP_REFLECTANCE.x + DEEP_REFLECTANCE.y * u) * u
}

/// The factor by which scattering lengthens the path of light from the bed (Lee et al. 1999).
fn path_lengthening(u: f32) -> f32 {
    PATH_LENGTHENING.x * (1.0 + PATH_LENGTHENING.y * u).sqrt()
}

impl Optics {
    /// A class of natural water (Pope and Fry 1997; Williamson and Hollins 2022).
    pub fn jerlov(class: Jerlov) -> Self {
        let (absorption, scattering): ([f32; 3], [f32; 3]) = match class {
            Jerlov::Pure => ([0.340, 0.0565, 0.00922], MOLECULAR_SCATTERING.to_array()),
            Jerlov::IB => ([0.335, 0.0655, 0.0407], [0.114, 0.122, 0.135]),
            Jerlov::II => ([0.338, 0.0724, 0.0623], [0.164, 0.177, 0.195]),
            Jerlov::III => ([0.351, 0.0878, 0.112], [0.271, 0.287, 0.309]),
            Jerlov::Coastal1 => ([0.359, 0.0988, 0.148], [0.405, 0.427, 0.455]),
            Jerlov::Coastal3 => ([0.379, 0.128, 0.200], [0.612, 0.644, 0.686]),
            Jerlov::Coastal5 => ([0.402, 0.159, 0.313], [1.13, 1.19, 1.27]),
        };
        Self { absorption: absorption.into(), scattering: scattering.into() }
    }

    /// Water of an artist's choosing.
    ///
    /// `color` (linear RGB) is the colour of deep water, with white standing for the milkiest water there is.
    /// `visibility` is the depth, m, at which a bed seen from above has faded to 5% in the clearest channel.
    pub fn from_color(color: Vec3, visibility: f32) -> Self {
        // Inverts `deep_reflectance`. The floor keeps a black channel's absorption finite.
        let reflectance = color.clamp(Vec3::splat(1e-3), Vec3::ONE) * deep_reflectance(MILKIEST);
        let Vec2 { x: linear, y: square } = DEEP_REFLECTANCE;
        let u = reflectance.map(|r| ((linear * linear + 4.0 * square * r).sqrt() - linear) / (2.0 * square));
        // Light goes down and comes up again by a longer path. Particles scatter all colours alike.
        let clearest = u.max_element();
        let extinction = 20_f32.ln() / (visibility * (1.0 + path_lengthening(clearest)));
        let backward = Vec3::splat(extinction * clearest);
        let is_molecular = backward.cmple(0.5 * MOLECULAR_SCATTERING);
        Self {
            absorption: backward * (1.0 - u) / u,
            scattering: Vec3::select(is_molecular, 2.0 * backward, backward / PARTICLE_BACKWARD_SHARE),
        }
    }

    /// The part of the scattering that goes backward, 1/m: the particles' share, but never less than pure water's.
    pub fn backscattering(&self) -> Vec3 {
        (PARTICLE_BACKWARD_SHARE * self.scattering).max(0.5 * self.scattering.min(MOLECULAR_SCATTERING))
    }

    /// The share of a thing's contrast with the water that is left after `path` metres of it (Lee et al. 1999).
    pub fn contrast_left(&self, path: f32) -> Vec3 {
        let attenuation = (self.absorption + self.backscattering()).max(Vec3::splat(1e-5));
        (-attenuation * (self.backscattering() / attenuation).map(path_lengthening) * path).exp()
    }

    /// Checks that every value is finite and within its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        (0..3).try_for_each(|channel| {
            OutOfRange::check("absorption", self.absorption[channel], 0.0..=1e6)?;
            OutOfRange::check("scattering", self.scattering[channel], 0.0..=1e6)
        })
    }
}
