//! Sorts a sea's long waves into a few trains, each narrow enough to refract as one.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::Sea;
use crate::shared::{AUTHORED_BAND, ECHO_BAND, GRAVITY, LAST_SURF_CASCADE, MOST_TRAINS, WAVES_PER_TRAIN};
use crate::waves::cascade::{Mode, RINGS};
use crate::waves::{Trochoid, angular_frequency};

/// The third cascade gets a train once it has this share of the height's variance. Until then it is chop. Set by eye.
const SHORT_SHARE: f64 = 0.3;
/// The first two cascades get trains once they have this share. Set by eye.
const LONG_SHARE: f64 = 0.01;
/// The most trains that they are split into: enough for the wind's sea and two swells.
const MOST_LONG_TRAINS: usize = 3;
/// A regular wave breaks when its height is this fraction of the depth (McCowan 1894).
const REGULAR_BREAKER_INDEX: f32 = 0.78;
/// A random sea's significant height saturates at 0.4 to 0.6 of the depth. The value within that range is set by eye.
const RANDOM_BREAKER_INDEX: f32 = 0.58;
/// A train is split in two if that lowers the whole band's variance of direction by this much, rad². Set by eye.
const WORTH_SPLITTING: f64 = 0.12;
/// A train gets an echo once it has this share of the trains' variance. Set by eye.
const ECHO_SHARE: f32 = 0.2;
/// The most trains that get one. Where an echo is, it costs as much to draw as its train.
const MOST_ECHOES: usize = 2;

/// Which of the open sea's waves a train takes over from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    /// The first two cascades.
    Long = 0,
    /// The third.
    Short = 1,
    /// Gerstner waves as long as those.
    Authored = AUTHORED_BAND as isize,
    /// None: it is what shores send back of another train, or what crosses that train behind an island.
    Echo = ECHO_BAND as isize,
}

/// One wave of a train. Its phase is the sum of the train's phase, `per_delay` times the group delay, `per_lateral`
/// times the lateral distance, and [`Self::phase`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrainWave {
    /// In deep water, m.
    pub amplitude: f32,
    /// Rad/s.
    pub per_delay: f32,
    /// Rad/m.
    pub per_lateral: f32,
    pub(crate) angular_frequency: f64,
    initial_phase: f64,
}

impl TrainWave {
    /// From 0 to 2π.
    pub fn phase(&self, seconds: f64) -> f32 {
        (self.initial_phase - self.angular_frequency * seconds).rem_euclid(TAU) as f32
    }
}

/// Waves of about one period and direction.
#[derive(Clone, Debug, PartialEq)]
pub struct Train {
    /// What it stands for.
    pub band: Band,
    /// Where it travels in deep water, as a unit (x, z).
    pub direction: DVec2,
    /// Rad/s.
    pub angular_frequency: f64,
    /// Up to [`WAVES_PER_TRAIN`].
    pub waves: Vec<TrainWave>,
    /// The delay, s, and the lateral distance, m, that the largest value in the tile grid stands for.
    pub scales: glam::Vec2,
    /// For an echo, the index of its train.
    pub(super) echo_of: Option<usize>,
}

impl Train {
    /// In deep water, rad/m.
    pub(crate) fn wavenumber(&self) -> f64 {
        self.angular_frequency.powi(2) / GRAVITY
    }

    /// The variance of its height in deep water, m².
    pub fn variance(&self) -> f32 {
        self.waves.iter().map(|wave| wave.amplitude.powi(2) / 2.0).sum()
    }

    /// The standard deviation of its waves' directions, rad.
    pub(super) fn spread(&self) -> f32 {
        let sideways: f32 = self.waves.iter().map(|wave| (wave.amplitude * wave.per_lateral).powi(2) / 2.0).sum();
        (sideways / self.variance()).sqrt() / self.wavenumber() as f32
    }

    /// The depth, m, in which waves of its deep-water height would break.
    pub(super) fn breaking_depth(&self) -> f32 {
        match self.band {
            Band::Authored => (8.0 * self.variance()).sqrt() / REGULAR_BREAKER_INDEX,
            _ => 4.0 * self.variance().sqrt() / RANDOM_BREAKER_INDEX,
        }
    }
}

/// One wave of the open sea.
#[derive(Clone, Copy)]
struct Source {
    variance: f64,
    direction: DVec2,
    angular_frequency: f64,
    /// The phase at the map's origin at time 0, rad.
    phase: f64,
}

impl Source {
    /// Its coordinates for clustering. An octave of frequency counts as much as a radian of direction.
    fn features(&self) -> DVec3 {
        self.direction.extend(self.angular_frequency.log2())
    }
}

/// The trains of the sea that `sea` is turning into, with phases measured from `origin`.
pub(super) fn of(sea: &Sea, origin: DVec2) -> Vec<Train> {
    let ([_, amplitudes], seed) = (sea.amplitudes(), sea.seed());
    let modes = |cascades: std::ops::Range<usize>| -> Vec<Source> {
        let rings = RINGS.iter().filter(|ring| cascades.contains(&ring.cascade));
        let source = |wavenumber, mode: &Mode| Source {
            variance: f64::from(amplitudes[mode.index]).powi(2) / 2.0,
            direction: mode.direction,
            angular_frequency: angular_frequency(wavenumber),
            phase: f64::from(mode.phase(seed)) * TAU / 2_f64.powi(32),
        };
        let all = rings.flat_map(|ring| ring.modes.iter().map(move |mode| source(ring.wavenumber, mode)));
        all.filter(|source| source.variance > 1e-14).collect()
    };
    let authored = sea.trochoids(f64::INFINITY).into_iter().filter(Trochoid::is_long).map(|wave| Source {
        variance: wave.amplitude.powi(2) / 2.0,
        direction: wave.wave_vector.normalize(),
        angular_frequency: wave.angular_frequency,
        phase: wave.phase(origin, 0.0),
    });
    let (long, short, authored) =
        (modes(0..LAST_SURF_CASCADE), modes(LAST_SURF_CASCADE..LAST_SURF_CASCADE + 1), authored.collect::<Vec<_>>());
    let all = variance(&long) + variance(&short) + variance(&authored);

    let mut trains: Vec<Train> = Vec::new();
    let kinds = [
        (Band::Short, short, 1, SHORT_SHARE),
        (Band::Long, long, MOST_LONG_TRAINS, LONG_SHARE),
        (Band::Authored, authored, MOST_TRAINS, 0.0),
    ];
    for (band, sources, most, least_share) in kinds.into_iter().filter(|(_, sources, ..)| variance(sources) > 1e-8) {
        if variance(&sources) >= least_share * all {
            let worth = if band == Band::Authored { 1e-4 } else { WORTH_SPLITTING };
            let groups = grouped(sources, most.min(MOST_TRAINS - trains.len()), worth);
            trains.extend(groups.into_iter().enumerate().map(|(place, group)| train(band, place, group)));
        }
    }
    add_echoes(&mut trains);
    trains
}

/// Appends an echo of each of the strongest trains.
fn add_echoes(trains: &mut Vec<Train>) {
    let mut places: Vec<usize> = (0..trains.len()).collect();
    places.sort_by(|&a, &b| trains[b].variance().total_cmp(&trains[a].variance()));
    let least = ECHO_SHARE * trains.iter().map(Train::variance).sum::<f32>();
    places.retain(|&place| trains[place].variance() >= least);
    for place in places.into_iter().take(MOST_ECHOES.min(MOST_TRAINS - trains.len())) {
        let mut echo = Train { band: Band::Echo, echo_of: Some(place), ..trains[place].clone() };
        // A mirror swaps left and right.
        echo.waves.iter_mut().for_each(|wave| wave.per_lateral = -wave.per_lateral);
        trains.push(echo);
    }
}

fn variance(sources: &[Source]) -> f64 {
    sources.iter().map(|source| source.variance).sum()
}

fn centre(sources: &[Source]) -> DVec3 {
    sources.iter().map(|source| source.features() * source.variance).sum::<DVec3>() / variance(sources).max(1e-30)
}

/// Splits in two again and again, by 2-means (Steinbach, Karypis and Kumar 2000).
fn grouped(sources: Vec<Source>, most: usize, worth: f64) -> Vec<Vec<Source>> {
    let halves = |group: &[Source]| {
        let middle = centre(group);
        let pull = |source: &&Source| source.variance * source.features().distance_squared(middle);
        let outlier = group.iter().max_by(|a, b| pull(a).total_cmp(&pull(b))).map_or(middle, Source::features);
        let mut parts: (Vec<Source>, Vec<Source>) = Default::default();
        let mut centres = [middle, outlier];
        for _ in 0..8 {
            parts = group.iter().partition(|it| {
                it.features().distance_squared(centres[0]) <= it.features().distance_squared(centres[1])
            });
            centres = [centre(&parts.0), centre(&parts.1)];
        }
        let gain = variance(&parts.0) * variance(&parts.1) / variance(group) * centres[0].distance_squared(centres[1]);
        (gain, parts)
    };
    let (least_gain, mut groups) = (worth * variance(&sources), vec![sources]);
    while groups.len() < most {
        let best = groups.iter().map(|group| halves(group)).enumerate().max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let Some((index, (_, (first, second)))) = best.filter(|(_, (gain, _))| *gain > least_gain) else { break };
        groups[index] = first;
        groups.push(second);
    }
    groups
}

/// `place` is the train's index within its band.
fn train(band: Band, place: usize, mut sources: Vec<Source>) -> Train {
    let (middle, total) = (centre(&sources), variance(&sources));
    let (direction, frequency) = (middle.truncate().normalize_or(DVec2::X), middle.z.exp2());
    let (wavenumber, group_speed) = (frequency.powi(2) / GRAVITY, 0.5 * GRAVITY / frequency);
    let wave = |source: &Source, amplitude: f64| {
        let wave_vector = source.direction * source.angular_frequency.powi(2) / GRAVITY;
        let per_delay = match band {
            // In deep water this is the authored wave itself, so that the two can be cross-faded.
            Band::Authored => (wave_vector.dot(direction) - wavenumber) * group_speed,
            _ => source.angular_frequency - frequency,
        };
        TrainWave {
            amplitude: amplitude as f32,
            per_delay: per_delay as f32,
            per_lateral: wave_vector.dot(direction.perp()) as f32,
            angular_frequency: source.angular_frequency,
            initial_phase: source.phase,
        }
    };
    let waves = if band == Band::Authored {
        sources.sort_by(|a, b| b.variance.total_cmp(&a.variance));
        sources.truncate(WAVES_PER_TRAIN);
        sources.iter().map(|source| wave(source, (2.0 * source.variance * total / variance(&sources)).sqrt())).collect()
    } else {
        // Equal shares of the energy by frequency, paired with equal shares by direction in a scattered order.
        const PAIRING: [usize; WAVES_PER_TRAIN] = [3, 6, 1, 4, 7, 2, 0, 5];
        // Waves of equal frequency would make a standing pattern, so the frequencies and phases are staggered. The
        // amounts are set by eye.
        let stagger = (0.5 + 0.33 * place as f64).fract();
        let by_frequency = quantiles(&mut sources, stagger, |source| source.angular_frequency);
        let by_direction = quantiles(&mut sources, 0.5, |source| direction.angle_to(source.direction));
        let paired = by_frequency.iter().zip(PAIRING).enumerate().map(|(index, (source, other))| Source {
            direction: by_direction[other].direction,
            angular_frequency: source.angular_frequency * (1.0 + 0.002 * (index as f64 + stagger - 4.0)),
            phase: source.phase + 2.4 * (index * index) as f64,
            ..*source
        });
        paired.map(|source| wave(&source, (2.0 * total / WAVES_PER_TRAIN as f64).sqrt())).collect()
    };
    Train { band, direction, angular_frequency: frequency, waves, scales: glam::Vec2::ONE, echo_of: None }
}

/// Sorts the sources by `key` and splits them into parts of equal energy. Returns the source that is `through` of the
/// way into each part.
fn quantiles(sources: &mut [Source], through: f64, key: impl Fn(&Source) -> f64) -> [Source; WAVES_PER_TRAIN] {
    sources.sort_by(|a, b| key(a).total_cmp(&key(b)));
    let share = variance(sources) / WAVES_PER_TRAIN as f64;
    std::array::from_fn(|index| {
        let mut left = (index as f64 + through) * share;
        let is_reached = |source: &&Source| {
            left -= source.variance;
            left <= 0.0
        };
        *sources.iter().find(is_reached).unwrap_or(&sources[0])
    })
}
