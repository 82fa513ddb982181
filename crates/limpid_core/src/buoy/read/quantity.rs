//! The five quantities of a directional spectrum, and how NDBC names the file of each.

use std::fmt;
use std::path::Path;

use crate::files::without_gzip;

/// What the values of one file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Density,
    Alpha1,
    Alpha2,
    R1,
    R2,
}

impl Quantity {
    /// Alpha2 comes first because `swdir2` contains `swdir`.
    pub(super) const OF_DIRECTION: [Self; 4] = [Self::Alpha2, Self::Alpha1, Self::R1, Self::R2];

    /// The quantity of a real-time file, from the lower-case heading of its first band.
    pub(super) fn from_heading(heading: &str) -> Option<Self> {
        match heading {
            "spec_1" => Some(Self::Density),
            "alpha1_1" => Some(Self::Alpha1),
            "alpha2_1" => Some(Self::Alpha2),
            "r1_1" => Some(Self::R1),
            "r2_1" => Some(Self::R2),
            _ => None,
        }
    }

    /// NDBC's name for the data set, and the letter that stands for it in the name of a yearly file.
    fn data_set(self) -> (&'static str, &'static str) {
        match self {
            Self::Density => ("swden", "w"),
            Self::Alpha1 => ("swdir", "d"),
            Self::Alpha2 => ("swdir2", "i"),
            Self::R1 => ("swr1", "j"),
            Self::R2 => ("swr2", "k"),
        }
    }

    /// The names that this quantity's file may have beside a density file, less any `.gz`, the likeliest first.
    pub(super) fn names_beside(self, density_file: &Path) -> Vec<String> {
        let density_file = without_gzip(density_file);
        let name = density_file.file_name().unwrap_or_default().to_string_lossy();
        let (data_set, letter) = self.data_set();
        let replaced = |density_set: &str| {
            let start = name.to_ascii_lowercase().rfind(density_set)?;
            Some(format!("{}{data_set}{}", &name[..start], &name[start + density_set.len()..]))
        };
        let mut names: Vec<String> = ["data_spec", "swden"].into_iter().filter_map(replaced).collect();
        if let Some((station, "w" | "W", rest)) = split_yearly_name(&name) {
            names.push(format!("{station}{letter}{rest}"));
        }
        names
    }

    /// The quantity of direction that a name such as `41010d2018.txt` or `swdir_2018.txt` announces, if any.
    pub(super) fn direction_from_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let yearly_letter = split_yearly_name(&name).map(|(_, letter, _)| letter);
        Self::OF_DIRECTION.into_iter().find(|quantity| {
            let (data_set, letter) = quantity.data_set();
            yearly_letter == Some(letter) || (name.contains(data_set) && !name.contains("swden"))
        })
    }
}

/// Splits `41010w2018.txt` into its five-character station, its letter and the rest, which starts with the year.
fn split_yearly_name(name: &str) -> Option<(&str, &str, &str)> {
    let (station, rest) = name.split_at_checked(5)?;
    let (letter, rest) = rest.split_at_checked(1)?;
    let is_station = station.bytes().all(|c| c.is_ascii_alphanumeric()) && station.bytes().any(|c| c.is_ascii_digit());
    (is_station && rest.get(..4)?.bytes().all(|c| c.is_ascii_digit())).then_some((station, letter, rest))
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Density => "spectral density",
            Self::Alpha1 => "mean direction (alpha1)",
            Self::Alpha2 => "principal direction (alpha2)",
            Self::R1 => "directional spread (r1)",
            Self::R2 => "directional spread (r2)",
        })
    }
}
