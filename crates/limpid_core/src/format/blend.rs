//! Blends two presets, and writes one as TOML.

use glam::{FloatExt, Vec3};

use super::{OpticsRecipe, Preset};
use crate::keys::{VERSION, hex_of, rounded};
use crate::look::{Overrides, Stylized};
use crate::{Gerstner, Jerlov, Optics, Swell, Waves};

/// Stands for the open ocean in a blend, km.
const OPEN_FETCH: f32 = 300.0;

/// Interpolates logarithms, for values that span decades. `floor` is added first, so that zero has one.
fn by_ratio(from: f32, to: f32, share: f32, floor: f32) -> f32 {
    ((from + floor).ln().lerp((to + floor).ln(), share).exp() - floor).max(0.0)
}

impl Preset {
    /// This, a share of the way to `to`. What cannot be mixed, such as a buoy or a physical look with a stylised one,
    /// is that of the nearer.
    #[must_use]
    pub fn blend(&self, to: &Self, share: f32) -> Self {
        let nearer = if share < 0.5 { self } else { to };
        if !(share > 0.0 && share < 1.0) {
            return nearer.clone();
        }
        let (ends, waves) = ([(self, 1.0 - share), (to, share)], [&self.waves, &to.waves]);
        let swell = ends.iter().flat_map(|(end, weight)| {
            end.waves.swell.iter().map(move |it| Swell { height: it.height * weight.sqrt(), ..*it })
        });
        let gerstner = ends.iter().flat_map(|(end, weight)| {
            end.waves.gerstner.iter().map(move |it| Gerstner { steepness: it.steepness * weight, ..*it })
        });
        let [from_km, to_km] = waves.map(|it| it.fetch_km.unwrap_or(OPEN_FETCH));
        let [a, b] = [self, to].map(|it| it.optics.optics());
        let mixed = |a: Vec3, b: Vec3| Vec3::from([0, 1, 2].map(|index| by_ratio(a[index], b[index], share, 1e-3)));
        Self {
            waves: Waves {
                fetch_km: waves[0].fetch_km.or(waves[1].fetch_km).map(|_| by_ratio(from_km, to_km, share, 1e-3)),
                swell: swell.take(Waves::MAX_SWELLS).collect(),
                gerstner: gerstner.take(Waves::MAX_GERSTNER).collect(),
                choppiness: waves[0].choppiness.lerp(waves[1].choppiness, share),
                plunge: waves[0].plunge.lerp(waves[1].plunge, share),
                buoy: nearer.waves.buoy.clone(),
            },
            optics: OpticsRecipe::Coefficients(Optics {
                absorption: mixed(a.absorption, b.absorption),
                scattering: mixed(a.scattering, b.scattering),
            }),
            overrides: self.overrides.blend(&to.overrides, share),
            stylized: self.stylized.zip(to.stylized).map(|(from, to)| from.blend(&to, share)).or(nearer.stylized),
            ..nearer.clone()
        }
    }

    /// The text of a preset with these numbers, to four figures. It names no files, so a buoy and maps are left out.
    pub fn to_toml(&self) -> String {
        let optics = match self.optics {
            OpticsRecipe::Jerlov(class) => {
                let name = Jerlov::NAMED.iter().find(|(_, it)| *it == class).map_or("II", |(name, _)| name);
                format!("jerlov = \"{name}\"\n")
            }
            OpticsRecipe::Coefficients(it) => {
                let [absorption, scattering] = [it.absorption, it.scattering].map(|it| it.to_array().map(rounded));
                format!("absorption = {absorption:?}\nscattering = {scattering:?}\n")
            }
            OpticsRecipe::Appearance { color, visibility } => {
                format!("color = \"{}\"\nvisibility = {}\n", hex_of(color), rounded(visibility))
            }
        };
        let look = match self.stylized {
            Some(stylized) => format!("[stylized]\n{}", changes(&stylized, Stylized::entries)),
            None => format!("[optics]\n{optics}"),
        };
        let (waves, overrides) = (changes(&self.waves, Waves::entries), changes(&self.overrides, Overrides::entries));
        let heading = if overrides.is_empty() { "" } else { "\n[overrides]\n" };
        format!("format = {VERSION}\n\n[waves]\n{waves}\n{look}{heading}{overrides}")
    }
}

/// A line of TOML for each key that differs from its default.
fn changes<T: Default>(table: &T, entries: fn(&T) -> Vec<String>) -> String {
    let defaults = entries(&T::default());
    entries(table).into_iter().filter(|it| !defaults.contains(it)).map(|it| it + "\n").collect()
}
