//! The `optics` table.

use glam::Vec3;

use crate::keys::Table;
use crate::{InputError, Jerlov, Optics, keys};

/// The colour and visibility at which [`Optics::from_color`] looks like Jerlov II, the default water.
const DEFAULT_APPEARANCE: (Vec3, f32) = (Vec3::new(0.004, 0.021, 0.027), 20.0);

keys! {
    #[derive(Clone)]
    pub(super) struct OpticsKeys {
        /// Jerlov's class of natural water, from the clearest to the most turbid.
        jerlov: Option<Jerlov>, implied("\"II\""), way(1), main();
        /// The colour of deep water. Real water is very dark.
        color: Option<Vec3>, example("[0.004, 0.021, 0.027]"), way(2), main();
        /// The depth at which the bed's contrast has faded to 5%.
        visibility: Option<f32>, "m", example("20"), limits(0.01, 1e4), usual(0.1, 60.0), way(2), main();
        /// The absorption coefficient, for red, green and blue.
        absorption: Option<Vec3>, "1/m", example("[0.34, 0.07, 0.04]"), or_one_number(), loosely(0.0, 2.0), way(3),
            main();
        /// The scattering coefficient, for red, green and blue.
        scattering: Option<Vec3>, "1/m", example("[0.1, 0.1, 0.1]"), or_one_number(), loosely(0.0, 2.0), way(3), main();
    }
}

/// Optics as a file gives them, so that a scene can override one key of a preset's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OpticsRecipe {
    /// A class of natural water.
    Jerlov(Jerlov),
    /// Absorption and scattering.
    Coefficients(Optics),
    /// The arguments of [`Optics::from_color`].
    Appearance {
        /// The colour of deep water, linear RGB.
        color: Vec3,
        /// How deep a bed can be seen, m.
        visibility: f32,
    },
}

impl Default for OpticsRecipe {
    fn default() -> Self {
        Self::Jerlov(Jerlov::default())
    }
}

impl OpticsRecipe {
    /// The medium that it describes.
    pub fn optics(self) -> Optics {
        match self {
            Self::Jerlov(class) => Optics::jerlov(class),
            Self::Coefficients(optics) => optics,
            Self::Appearance { color, visibility } => Optics::from_color(color, visibility),
        }
    }
}

/// `base`, with each key of `table` in place of its own.
pub(super) fn read(table: Table, base: OpticsRecipe) -> Result<OpticsRecipe, InputError> {
    let OpticsKeys { jerlov, color, visibility, absorption, scattering } = OpticsKeys::from_table(table)?;
    Ok(if let Some(class) = jerlov {
        OpticsRecipe::Jerlov(class)
    } else if absorption.is_some() || scattering.is_some() {
        let base = base.optics();
        OpticsRecipe::Coefficients(Optics {
            absorption: absorption.unwrap_or(base.absorption),
            scattering: scattering.unwrap_or(base.scattering),
        })
    } else if color.is_some() || visibility.is_some() {
        let (base_color, base_visibility) = match base {
            OpticsRecipe::Appearance { color, visibility } => (color, visibility),
            _ => DEFAULT_APPEARANCE,
        };
        OpticsRecipe::Appearance {
            color: color.unwrap_or(base_color),
            visibility: visibility.unwrap_or(base_visibility),
        }
    } else {
        base
    })
}
