//! All the water at one moment.

use std::sync::Arc;

use glam::{DVec2, Vec4};

use super::orbits::Orbits;
use super::trains::{Detail, SurfNow};
use super::{Surface, SurfacePoint};
use crate::waves::Growth;
use crate::{Body, Waters};

/// The water of a world at one moment, from [`Waters::at`]. Heights are the world's.
///
/// Where bodies lie one above another, the highest answers. The first query runs the FFTs and later ones share them,
/// from any thread, so keep one for each moment.
#[derive(Debug)]
pub struct Moment {
    pub(super) waters: Arc<Waters>,
    pub(super) surface: Surface,
    pub(super) growth: Growth,
    pub(super) upwind: Vec4,
    /// Of each displacing cascade's height, m.
    pub(super) deviations: Vec4,
    /// By their place in [`Waters`].
    pub(super) bodies: Vec<BodyNow>,
}

/// The still water at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StillWater {
    /// The body's place in [`Waters`].
    pub body: usize,
    /// Its height, m.
    pub level: f32,
    /// Down to the ground, or to where a lake or a river ends above it, m, where that is known. It is negative on the shore.
    pub depth: Option<f32>,
}

/// One body's own waves at one moment.
#[derive(Debug, Default)]
pub(super) struct BodyNow {
    /// The ocean has its sea's.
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

impl Moment {
    pub(crate) fn new(waters: Arc<Waters>, seconds: f64) -> Self {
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
            waters,
        }
    }

    /// The moment, s.
    pub fn seconds(&self) -> f64 {
        self.surface.seconds()
    }

    /// The water that it is a moment of.
    pub fn waters(&self) -> &Arc<Waters> {
        &self.waters
    }

    /// The height above world (x, z), m. Cheaper than [`Self::sample`].
    pub fn height(&self, position: DVec2) -> Option<f32> {
        self.waters.near(position).filter_map(|body| self.height_of(body, position)).reduce(f32::max)
    }

    /// The height, normal and velocity above world (x, z).
    pub fn sample(&self, position: DVec2) -> Option<SurfacePoint> {
        self.highest_sample(position).map(|(point, ..)| point)
    }

    /// [`Self::height`] at each position: the same answers, several times sooner.
    pub fn heights(&self, positions: &[DVec2]) -> Vec<Option<f32>> {
        self.highest(positions, Detail::Height, |point| point.height, |height| *height)
    }

    /// [`Self::sample`] at each position: the same answers, several times sooner.
    pub fn samples(&self, positions: &[DVec2]) -> Vec<Option<SurfacePoint>> {
        self.highest(positions, Detail::Motion, |point| point, |point| point.height)
    }

    /// [`Self::sample`], with the still water there.
    pub fn sample_with_bed(&self, position: DVec2) -> Option<(SurfacePoint, StillWater)> {
        let (point, level, body) = self.highest_sample(position)?;
        let depth = self.known_bed(body, position).map(|bed| level - bed);
        Some((point, StillWater { body, level, depth }))
    }

    /// The height of one body above world (x, z), m, where it has water.
    pub fn height_of(&self, body: usize, position: DVec2) -> Option<f32> {
        self.wet(body, position, Detail::Height).map(|(point, _)| point.height)
    }

    /// The height, normal and velocity of one body above world (x, z), where it has water.
    pub fn sample_of(&self, body: usize, position: DVec2) -> Option<SurfacePoint> {
        self.wet(body, position, Detail::Motion).map(|(point, _)| point)
    }

    /// How far one body's surface strays from its still level, m, but for one point in a million.
    pub fn reach(&self, body: usize) -> f32 {
        /// Shoaling and sharpening lift crests by about this much.
        const NEAR_SHORE: f32 = 1.4;
        let (index, Some(body)) = (body, self.waters.body(body)) else { return 0.0 };
        let own =
            5.0 * (self.greatest_gains(body) * self.deviations).length() + self.orbits(index).amplitudes.element_sum();
        let hosts = body.hosts.into_iter().flatten().map(|host| self.reach(host));
        hosts.fold(own * if body.chart.is_some() { NEAR_SHORE } else { 1.0 }, f32::max)
    }

    /// The most that a body weights each displacing cascade.
    pub fn greatest_gains(&self, body: &Body) -> Vec4 {
        let Some(chart) = body.chart.as_ref().filter(|_| !body.is_ocean) else { return Vec4::ONE };
        // No current ruffles water more than a fetch of 256 m does.
        let across = (chart.floor.grid().region().size().max_element() as f32).min(8.0 * chart.widest_cell).max(256.0);
        let longest = across.min(body.longest_fetch).max(1.0).log2().ceil() as usize;
        self.growth.0.iter().take(longest + 1).fold(Vec4::ZERO, |most, gains| most.max(Vec4::from_slice(gains)))
    }

    /// The Gerstner waves of a body.
    pub(super) fn orbits(&self, body: usize) -> &Orbits {
        self.bodies[body].orbits.as_ref().unwrap_or(&self.surface.orbits)
    }

    /// With the still level there, and the body.
    fn highest_sample(&self, position: DVec2) -> Option<(SurfacePoint, f32, usize)> {
        let sample = |body| self.wet(body, position, Detail::Motion).map(|(point, level)| (point, level, body));
        // Where a river meets its host their heights can be equal. The later body wins, as it does in a batch.
        let samples = self.waters.near(position).filter_map(sample);
        samples.max_by(|a, b| a.0.height.total_cmp(&b.0.height).then(a.2.cmp(&b.2)))
    }
}
