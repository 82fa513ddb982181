//! All the water of a world at one time.

use std::sync::Arc;

use glam::{DVec2, Vec4};

use super::choice::Choice;
use super::orbits::Orbits;
use super::trains::{Detail, SurfNow};
use super::{Surface, SurfacePoint};
use crate::shared::{DISPLACING_CASCADES, SLOSH_GAINS, WAVELET_CASCADE};
use crate::waves::{Growth, REACH_DEVIATIONS};
use crate::{Body, Waters};

/// The water of a world at one time, from [`Waters::at`]. Heights are world heights.
///
/// Where bodies lie one above another, the highest answers, unless you [`choose`](Self::choose) another. The first
/// query runs the FFTs, and later ones reuse them, from any thread. So keep one `Moment` for each time.
#[derive(Debug)]
pub struct Moment {
    pub(super) waters: Arc<Waters>,
    pub(super) surface: Surface,
    pub(super) growth: Growth,
    pub(super) upwind: Vec4,
    /// The standard deviation of each displacing cascade's height, m.
    pub(super) deviations: Vec4,
    /// Likewise of the wavelets, at a weight of 1.
    pub(super) wavelet_deviation: f32,
    /// In the order of [`Waters`].
    pub(super) bodies: Vec<BodyNow>,
}

/// The still water at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StillWater {
    /// The body's index in [`Waters`].
    pub body: usize,
    /// Its height, m.
    pub level: f32,
    /// The depth, m, if it is known: down to the ground, or to a lake's or a river's own floor. Negative on the shore.
    pub depth: Option<f32>,
}

/// One body's own waves at one time.
#[derive(Debug, Default)]
pub(super) struct BodyNow {
    /// `None` for the ocean, whose Gerstner waves are part of the shared sea.
    orbits: Option<Orbits>,
    pub surfs: Vec<SurfNow>,
}

impl BodyNow {
    fn new(body: &Body, seconds: f64) -> Self {
        Self {
            orbits: (!body.is_ocean).then(|| Orbits::new(&body.trochoids, seconds)),
            surfs: body.surf.at(seconds).map(|(surf, weight)| SurfNow::new(surf, weight, seconds)).collect(),
        }
    }
}

impl Waters {
    /// The water at a time, s, ready for queries.
    pub fn at(self: &Arc<Self>, seconds: f64) -> Moment {
        Moment::new(self.clone(), seconds)
    }
}

impl Moment {
    fn new(waters: Arc<Waters>, seconds: f64) -> Self {
        let (sea, statistics) = (waters.sea(), waters.sea().statistics(seconds));
        let mut bodies = Vec::new();
        for (index, body, _) in waters.bodies() {
            bodies.resize_with(index, BodyNow::default);
            bodies.push(BodyNow::new(body, seconds));
        }
        Self {
            bodies,
            surface: sea.at(seconds),
            growth: sea.growth(seconds),
            upwind: statistics.upwind(),
            deviations: Vec4::from_array(std::array::from_fn(|index| statistics.cascades[index].height_deviation())),
            wavelet_deviation: statistics.cascades[WAVELET_CASCADE].height_deviation(),
            waters,
        }
    }

    /// The time, s.
    pub fn seconds(&self) -> f64 {
        self.surface.seconds()
    }

    /// The waters that this was made from.
    pub fn waters(&self) -> &Arc<Waters> {
        &self.waters
    }

    /// The highest water's height above world (x, z), m. Cheaper than [`Self::sample`].
    pub fn height(&self, position: DVec2) -> Option<f32> {
        self.choose(Choice::Highest).height(position)
    }

    /// The highest water's height, normal and velocity above world (x, z).
    pub fn sample(&self, position: DVec2) -> Option<SurfacePoint> {
        self.choose(Choice::Highest).sample(position)
    }

    /// [`Self::height`] at each position. It gives the same answers, several times faster.
    pub fn heights(&self, positions: &[DVec2]) -> Vec<Option<f32>> {
        self.choose(Choice::Highest).heights(positions)
    }

    /// [`Self::sample`] at each position. It gives the same answers, several times faster.
    pub fn samples(&self, positions: &[DVec2]) -> Vec<Option<SurfacePoint>> {
        self.choose(Choice::Highest).samples(positions)
    }

    /// [`Self::sample`], with the still water there.
    pub fn sample_with_bed(&self, position: DVec2) -> Option<(SurfacePoint, StillWater)> {
        self.choose(Choice::Highest).sample_with_bed(position)
    }

    /// The height of one body above world (x, z), m, where it has water.
    pub fn height_of(&self, body: usize, position: DVec2) -> Option<f32> {
        self.wet(body, position, Detail::Height).map(|(point, _)| point.height)
    }

    /// The height, normal and velocity of one body above world (x, z), where it has water.
    pub fn sample_of(&self, body: usize, position: DVec2) -> Option<SurfacePoint> {
        self.wet(body, position, Detail::Motion).map(|(point, _)| point)
    }

    /// A bound on how far one body's surface is from its still level, m. One point in a million exceeds it.
    pub fn reach(&self, body: usize) -> f32 {
        /// Shoaling and sharpening raise crests by about this factor. Set by eye.
        const NEAR_SHORE: f32 = 1.4;
        let (index, Some(body)) = (body, self.waters.body(body)) else { return 0.0 };
        let (gains, wavelets) = self.greatest_gains(body);
        let own = REACH_DEVIATIONS as f32 * (gains * self.deviations).length().hypot(wavelets * self.wavelet_deviation)
            + self.orbits(index).amplitudes.element_sum();
        let hosts = body.hosts.into_iter().flatten().map(|host| self.reach(host));
        hosts.fold(own * if body.water_map.is_some() { NEAR_SHORE } else { 1.0 }, f32::max)
    }

    /// The greatest weight that a body gives each displacing cascade, and the wavelets.
    #[doc(hidden)]
    pub fn greatest_gains(&self, body: &Body) -> (Vec4, f32) {
        /// No current ruffles water more than this fetch does, m.
        const LONGEST_FLOW_FETCH: f32 = 256.0;
        let Some(water_map) = body.water_map.as_ref().filter(|_| !body.is_ocean) else { return (Vec4::ONE, 0.0) };

        let side = water_map.floor.grid().region().size().max_element() as f32;
        let across = water_map.running.as_ref().map_or(side, |running| running.fetch).max(LONGEST_FLOW_FETCH);
        let longest = across.min(body.longest_fetch).max(1.0).log2().ceil() as usize;
        let least = SLOSH_GAINS * body.slosh();
        self.growth.0.iter().take(longest + 1).fold((Vec4::W * least.x, least.y), |(most, wavelets), gains| {
            (most.max(Vec4::from_slice(gains)), wavelets.max(gains[Growth::WAVELETS]))
        })
    }

    /// The Gerstner waves of a body.
    pub(super) fn orbits(&self, body: usize) -> &Orbits {
        self.bodies[body].orbits.as_ref().unwrap_or(&self.surface.orbits)
    }

    /// The mean wavenumber of a body's waves, weighted by their variance, rad/m.
    pub(crate) fn mean_wavenumber(&self, body: &Body) -> f32 {
        let (sea, (gains, _)) = (self.waters.sea(), self.greatest_gains(body));
        let cascades = sea.statistics(self.seconds()).cascades;
        let bands = cascades.iter().zip(gains.to_array()).take(DISPLACING_CASCADES).map(|(cascade, gain)| {
            let variance = cascade.height_variance;
            DVec2::new((variance * cascade.slope_variance()).sqrt(), variance) * f64::from(gain * gain)
        });
        let trochoids = if body.is_ocean { sea.trochoids(self.seconds()) } else { body.trochoids.clone() };
        let authored =
            trochoids.iter().map(|wave| DVec2::new(wave.wave_vector.length(), 1.0) * wave.amplitude.powi(2) / 2.0);
        let sums: DVec2 = bands.chain(authored).sum();
        (sums.x / sums.y.max(1e-12)) as f32
    }
}
