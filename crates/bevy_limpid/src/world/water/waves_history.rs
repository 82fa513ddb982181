//! The ocean's former waves. They are too big for a `Weather`, which names them by their fingerprints.

use bevy::prelude::*;
use limpid_core::Waves;

use crate::Ocean;

/// The waves that an [`Ocean`] was last changed from. Limpid fills it in; a game leaves it at its default.
///
/// Like a [`WeatherHistory`](crate::WeatherHistory), it does not count when oceans are compared.
#[derive(Clone, Debug, Default, Reflect)]
#[reflect(Default)]
pub struct WavesHistory(Vec<Waves>);

impl PartialEq for WavesHistory {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Valid waves, by their fingerprints.
pub(super) struct KnownWaves {
    current: (u64, Waves),
    former: Vec<(u64, Waves)>,
    /// Those in the ocean's own history.
    listed: Vec<u64>,
}

impl Default for KnownWaves {
    fn default() -> Self {
        Self { current: (Waves::default().fingerprint(), default()), former: Vec::new(), listed: Vec::new() }
    }
}

impl KnownWaves {
    /// Reads an ocean whose present waves are valid, and returns their fingerprint.
    pub fn read(&mut self, ocean: &Ocean) -> u64 {
        if self.current.1 != ocean.waves {
            self.former.push(std::mem::replace(&mut self.current, (ocean.waves.fingerprint(), ocean.waves.clone())));
        }
        self.listed.clear();
        for waves in ocean.history.0.iter().filter(|waves| waves.validate().is_ok()) {
            let fingerprint = waves.fingerprint();
            self.listed.push(fingerprint);
            if self.former.iter().all(|(known, _)| *known != fingerprint) {
                self.former.push((fingerprint, waves.clone()));
            }
        }
        self.current.0
    }

    /// Those with a fingerprint, or the present ones if they are not known.
    pub fn get(&self, fingerprint: u64) -> &(u64, Waves) {
        self.former.iter().find(|(known, _)| *known == fingerprint).unwrap_or(&self.current)
    }

    /// Forgets all but the `needed` waves, and writes those to the ocean's history.
    pub(super) fn keep(&mut self, needed: &[u64], ocean: Option<Mut<Ocean>>) {
        let Some(mut ocean) = ocean else { return self.former.clear() };
        let Self { current, former, listed } = self;
        former.retain(|(it, _)| *it != current.0 && (needed.contains(it) || listed.contains(it)));
        if former.iter().any(|(it, _)| !listed.contains(it)) {
            former.retain(|(it, _)| needed.contains(it));
            (*listed, ocean.history.0) = former.iter().cloned().unzip();
        }
    }
}
