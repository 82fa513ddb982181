//! A sound being mixed, and the layers that it is mixed from.

use glam::FloatExt;

use super::RATE;
use super::bubble::Ring;
use super::filter::Filter;
use crate::math::ease;
use crate::random::Random;

/// Bubbles above this radius, m, are torn up by turbulence: the Hinze scale in a breaker (Deane and Stokes 2002).
const HINZE_RADIUS: f32 = 1e-3;
/// The radius, m, below which a bubble's rising pitch would pass half the sample rate.
const LEAST_RADIUS: f32 = 0.3e-3;

/// When a layer sounds, in seconds: it swells from `start` for `attack`, then falls by a factor e every `decay`.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    pub start: f32,
    pub attack: f32,
    pub decay: f32,
}

impl Envelope {
    /// How many times `decay` it lasts.
    const DECAYS: f32 = 4.5;

    fn seconds(self) -> f32 {
        self.attack + Self::DECAYS * self.decay
    }

    /// Its height, from 0 to 1, at `age` seconds after its start.
    fn height(self, age: f32) -> f32 {
        let fall = (-(age - self.attack).max(0.0) / self.decay).exp();
        ease(0.0, self.attack, age) * fall * ease(self.seconds(), self.seconds() - self.decay, age)
    }

    /// A random age, with the envelope as its probability density.
    fn draw(self, random: &mut Random) -> f32 {
        loop {
            let age = random.unit() * self.seconds();
            if random.unit() < self.height(age) {
                return age;
            }
        }
    }
}

/// Samples that grow to hold each layer. Levels are amplitudes, and matter only against each other.
pub(super) struct Track {
    samples: Vec<f32>,
    pub random: Random,
}

impl Track {
    pub fn new(seed: u32) -> Self {
        Self { samples: Vec::new(), random: Random::new(seed.into()) }
    }

    fn span(&mut self, start: f32, seconds: f32) -> std::ops::Range<usize> {
        let (first, end) = ((start * RATE) as usize, ((start + seconds) * RATE) as usize);
        self.samples.resize(end.max(self.samples.len()), 0.0);
        first..end
    }

    /// One ring, from a time in seconds.
    pub fn ring(&mut self, start: f32, ring: Ring, level: f32) {
        let span = self.span(start, ring.seconds());
        ring.add_to(&mut self.samples[span], level);
    }

    /// Noise two octaves wide, for bubbles too many to count. Its centre glides between two pitches, Hz.
    pub fn noise(&mut self, when: Envelope, [first_hz, last_hz]: [f32; 2], level: f32) {
        /// Samples between updates of the pitch and the height.
        const BLOCK: usize = 48;
        /// Turbulent water surges by about this share, this many times a second. Tuned by spectrogram.
        const SURGE: f32 = 0.3;
        const SURGE_HZ: f32 = 14.0;

        let span = self.span(when.start, when.seconds());
        let (mut ceiling, mut floor, mut gain) = (Filter::default(), Filter::default(), 0.0);
        let (mut surges, mut phase) = ([0.0, self.random.noise()], 0.0);
        for (index, block) in self.samples[span].chunks_mut(BLOCK).enumerate() {
            let age = ((index + 1) * BLOCK) as f32 / RATE;
            let centre = first_hz * (last_hz / first_hz).powf(age / when.seconds());
            ceiling.tune(2.0 * centre);
            floor.tune(0.5 * centre);
            // An uneven pace keeps the surges from beating time.
            phase += SURGE_HZ * BLOCK as f32 / RATE * (1.0 + 0.4 * surges[0]);
            if phase >= 1.0 {
                (surges, phase) = ([surges[1], self.random.noise()], 0.0);
            }
            let surge = 1.0 + SURGE * surges[0].lerp(surges[1], phase);
            let share_of_power = 1.5 * centre / (RATE / 2.0);
            let slope = (level * when.height(age) * surge / share_of_power.sqrt() - gain) / BLOCK as f32;
            for sample in block {
                gain += slope;
                *sample += gain * floor.high_pass(ceiling.low_pass(self.random.noise()));
            }
        }
    }

    /// Adds `count` rings at random times. `make` gives each one and its level.
    fn scatter(&mut self, when: Envelope, count: f32, make: impl Fn(&mut Random) -> (Ring, f32)) {
        self.span(when.start, when.seconds());
        for _ in 0..count as u32 {
            let (age, (ring, level)) = (when.draw(&mut self.random), make(&mut self.random));
            // Most are deep or far, and faint; and the late ones are gentler.
            let nearness = (0.15 + 0.85 * self.random.unit().powi(3)) * when.height(age).powf(0.25);
            let sign = 1.0_f32.copysign(self.random.noise());
            self.ring(when.start + age, ring, level * nearness * sign);
        }
    }

    /// Bubbles from a fifth of the `largest` radius, m, up to it, in numbers that go as r^(−10/3) (Deane and Stokes
    /// 2002). All swing by the same share of their radius, so pressure goes as the radius.
    pub fn bubbles(&mut self, when: Envelope, count: f32, largest: f32, level: f32) {
        self.scatter(when, count, |random| {
            let radius = random.power_law([(largest / 5.0).max(HINZE_RADIUS), largest], 10.0 / 3.0);
            (Ring::of_bubble(radius, Ring::SURFACING * random.unit()), level * radius / largest)
        });
    }

    /// Bubbles below the Hinze scale, in numbers that go as r^(−3/2) (Deane and Stokes 2002).
    pub fn fizz(&mut self, when: Envelope, count: f32, level: f32) {
        self.scatter(when, count, |random| {
            let radius = random.power_law([LEAST_RADIUS, HINZE_RADIUS], 1.5);
            (Ring::of_bubble(radius, Ring::SURFACING * random.unit()), level * radius / HINZE_RADIUS)
        });
    }

    /// Bubbles trapped one by one just under the surface, as by drips, with radii between two bounds, m.
    pub fn plinks(&mut self, when: Envelope, count: f32, radii: [f32; 2], level: f32) {
        self.scatter(when, count, |random| (Ring::of_bubble(random.power_law(radii, 2.0), Ring::SURFACING), level));
    }

    /// Impacts of drops or stones: clicks of a cycle or two, with pitches between two bounds, Hz.
    pub fn ticks(&mut self, when: Envelope, count: f32, pitches: [f32; 2], level: f32) {
        self.scatter(when, count, |random| {
            let frequency = random.power_law(pitches, 0.5);
            (Ring { frequency, damping: frequency, rise: 0.0 }, level)
        });
    }

    /// Takes what lies above a pitch, Hz, out of all that is there so far.
    pub fn dull(&mut self, corner_hz: f32) {
        let mut filter = Filter::new(corner_hz);
        self.samples.iter_mut().for_each(|sample| *sample = filter.low_pass(*sample));
    }

    /// The samples, with no DC and silent ends, and with this RMS over their loudest 50 ms if the peak allows.
    pub fn finish(self, loudness: f32) -> Vec<f32> {
        const LOWEST_HZ: f32 = 25.0;
        /// In and out.
        const FADE_SECONDS: [f32; 2] = [0.0005, 0.03];
        /// The greatest sample, as a share of full scale.
        const PEAK: f32 = 0.949;
        /// The samples in 50 ms.
        const WINDOW: usize = (0.05 * RATE) as usize;

        let (mut samples, mut filter) = (self.samples, Filter::new(LOWEST_HZ));
        let last = samples.len() - 1;
        for (index, sample) in samples.iter_mut().enumerate() {
            let (age, left) = (index as f32 / RATE, (last - index) as f32 / RATE);
            *sample = filter.high_pass(*sample) * ease(0.0, FADE_SECONDS[0], age) * ease(0.0, FADE_SECONDS[1], left);
        }
        let power = |window: &[f32]| window.iter().map(|sample| sample * sample).sum::<f32>() / WINDOW as f32;
        let loudest = samples.chunks(WINDOW).map(power).fold(0.0, f32::max).sqrt();
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let gain = (loudness / loudest).min(PEAK / peak);
        samples.iter_mut().for_each(|sample| *sample *= gain);
        samples
    }
}
