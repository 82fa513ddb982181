//! The line that a river follows.

#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;
use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::{DEPTHS, OutOfRange};
use crate::Region;

/// A step of a path is a waterfall if it is steeper than this slope, and drops at least this far, m.
const FALL: [f64; 2] = [1.0, 0.4];
/// Points that are closer than this in plan, m, are in one place.
const ONE_PLACE: f64 = 1e-3;
/// The curve is worked out at this many points to a width.
const POINTS_PER_WIDTH: f64 = 8.0;

/// A river's way from source to mouth.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
pub struct Course {
    /// Points on its surface, m. A smooth curve joins them. A step down that is steeper than 45° is a waterfall.
    pub path: Vec<DVec3>,
    /// From bank to bank, m.
    pub width: f32,
    /// Its greatest depth, m. With `None` it reaches down to the ground, except where it is high above the ground, as
    /// on an aqueduct. There it has its [natural depth](Self::natural_depth).
    pub depth: Option<f32>,
    /// The speed of the current in midstream at its source, m/s. It runs faster where it is narrower or shallower.
    pub speed: f32,
    /// One for each point of the path, in place of `width`; or none.
    #[cfg_attr(feature = "reflect", reflect(default))]
    pub widths: Vec<f32>,
    /// Likewise in place of `depth`.
    #[cfg_attr(feature = "reflect", reflect(default))]
    pub depths: Vec<f32>,
    /// Likewise in place of `speed`. These are obeyed, even where the discharge has to change for that.
    #[cfg_attr(feature = "reflect", reflect(default))]
    pub speeds: Vec<f32>,
}

/// A point of a river's centreline, and the river there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// On the surface.
    pub point: DVec3,
    /// Metres.
    pub width: f32,
    /// The depth that it has been given, m.
    pub depth: Option<f32>,
    /// The speed that it has been given, m/s.
    pub speed: f32,
    /// The index of the point of the path that it comes after.
    pub index: usize,
    /// How much of the river is left in its host: 1 until it arrives, and 0 at the end of its plume.
    pub(crate) strength: f32,
}

impl Default for Course {
    fn default() -> Self {
        let (path, widths, depths, speeds) = Default::default();
        Self { path, width: 10.0, depth: None, speed: 1.0, widths, depths, speeds }
    }
}

impl Station {
    pub(crate) fn place(&self) -> DVec2 {
        self.point.xz()
    }

    pub(crate) fn lerp(&self, to: &Self, share: f64) -> Self {
        let mix = |from: f32, to: f32| from.lerp(to, share as f32);
        Self {
            point: self.point.lerp(to.point, share),
            width: mix(self.width, to.width),
            depth: self.depth.zip(to.depth).map(|(from, to)| mix(from, to)),
            speed: mix(self.speed, to.speed),
            index: self.index,
            strength: mix(self.strength, to.strength),
        }
    }
}

impl Course {
    /// The longest river, in its least width.
    pub(crate) const MAX_WIDTHS: f32 = 20_000.0;

    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        let count = self.path.len() as f32;
        OutOfRange::check("path count", count, 2.0..=1e5)?;
        for (field, list) in
            [("width count", &self.widths), ("depth count", &self.depths), ("speed count", &self.speeds)]
        {
            OutOfRange::check(field, if list.is_empty() { count } else { list.len() as f32 }, count..=count)?;
        }
        self.stations().try_for_each(|it| {
            OutOfRange::check("path", it.point.abs().element_sum() as f32, 0.0..=3e9)?;
            OutOfRange::check("width", it.width, 0.1..=5000.0)?;
            it.depth.map_or(Ok(()), |depth| OutOfRange::check("depth", depth, DEPTHS))?;
            OutOfRange::check("speed", it.speed, 0.0..=20.0)
        })?;
        let length: f64 = self.path.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
        OutOfRange::check("path length", length as f32, 0.01..=Self::MAX_WIDTHS * self.width_range()[0])
    }

    fn stations(&self) -> impl Iterator<Item = Station> {
        self.path.iter().enumerate().map(|(index, &point)| Station {
            point,
            width: self.widths.get(index).copied().unwrap_or(self.width),
            depth: self.depths.get(index).copied().or(self.depth),
            speed: self.speeds.get(index).copied().unwrap_or(self.speed),
            index,
            strength: 1.0,
        })
    }

    /// Its least and its greatest width, m.
    pub fn width_range(&self) -> [f32; 2] {
        [f32::min, f32::max].map(|pick| self.widths.iter().copied().reduce(pick).unwrap_or(self.width))
    }

    /// The greatest depth that it has been given, m.
    pub fn greatest_depth(&self) -> Option<f32> {
        self.depths.iter().copied().reduce(f32::max).or(self.depth)
    }

    /// The depth of a full channel of its greatest width, m: 1 m at 4 m wide, and 5 m at 100 m. Depth grows as a power of
    /// width (Leopold and Maddock 1953). The figures are rounded, and on the deep side, so that things have room to float.
    pub fn natural_depth(&self) -> f32 {
        0.5 * self.width_range()[1].sqrt()
    }

    /// The factor on a depth that is not given, which keeps the discharge where the speeds are.
    pub(crate) fn deepening(&self, at: &Station) -> f32 {
        let source = self.stations().next().filter(|it| !self.speeds.is_empty() && it.speed > 0.0);
        source.map_or(1.0, |source| (source.speed * source.width / (at.speed * at.width)).clamp(0.25, 4.0))
    }

    /// All that it could cover.
    pub(crate) fn region(&self) -> Region {
        let widest = f64::from(self.width_range()[1]);
        Region::of(self.centreline(widest).iter().map(|point| point.xz())).grown(5.0 * widest)
    }

    /// Points along the curve, about `step` metres apart. Where the path would climb, the water stays level. At a
    /// waterfall, one lies straight above the next.
    pub fn centreline(&self, step: f64) -> Vec<DVec3> {
        self.reaches(|_| step).iter().flatten().map(|station| station.point).collect()
    }

    /// Its stretches between waterfalls, in order. Each has at least two stations, and starts straight below the end of
    /// the one before. `step` gives about how far apart stations are, m, where the river has a width.
    pub fn reaches(&self, step: impl Fn(f32) -> f64) -> Vec<Vec<Station>> {
        let heading = |pair: &[DVec3]| {
            (pair[1] - pair[0]).xz().try_normalize().filter(|_| pair[0].xz().distance(pair[1].xz()) >= ONE_PLACE)
        };
        let (mut ahead, mut reaches) = (self.path.windows(2).find_map(heading), Vec::<Vec<Station>>::new());
        let (mut last, mut has_fallen) = (None::<DVec3>, false);
        for mut station in self.stations() {
            station.point.y = station.point.y.min(last.map_or(f64::MAX, |it| it.y));
            let (before, reach) = (last.replace(station.point), reaches.last_mut());
            let (Some(before), Some(reach)) = (before, reach) else {
                reaches.push(vec![station]);
                continue;
            };
            let (run, drop) = (before.xz().distance(station.place()), before.y - station.point.y);
            let is_fall = drop > FALL[0] * run && drop >= FALL[1];
            match (is_fall, std::mem::replace(&mut has_fallen, is_fall)) {
                (true, true) => reach.iter_mut().for_each(|it| it.point.y = station.point.y),
                (true, false) => reaches.push(vec![Station { point: before.with_y(station.point.y), ..station }]),
                (false, _) => {}
            }
            reaches.last_mut().filter(|_| run >= ONE_PLACE).into_iter().for_each(|reach| reach.push(station));
        }
        for (index, reach) in reaches.iter_mut().enumerate() {
            // A fall at either end of the path gets a width of river above or below it.
            if let ([only], Some(ahead)) = (&reach[..], ahead) {
                let way = DVec3::new(ahead.x, 0.0, ahead.y) * f64::from(only.width);
                let other = Station { point: only.point + if index == 0 { -way } else { way }, ..*only };
                reach.insert(usize::from(index > 0), other);
            }
            ahead = reach.last_chunk().and_then(|[a, b]| heading(&[a.point, b.point])).or(ahead);
        }
        reaches.iter().filter(|reach| reach.len() > 1).map(|reach| evenly(&curve(reach), &step)).collect()
    }
}

/// Close points on a smooth curve through `path`.
fn curve(path: &[Station]) -> Vec<Station> {
    let lengths: Vec<f64> = path.windows(2).map(|pair| pair[0].place().distance(pair[1].place())).collect();
    let chord = |index: usize| (path[index + 1].point - path[index].point) / lengths[index];
    // The tangent, per metre. The harmonic mean of the falls keeps the curve from ever rising (Fritsch and Butland 1984).
    let tangent = |index: usize| {
        let (before, after) = (chord(index.max(1) - 1), chord(index.min(lengths.len() - 1)));
        before.midpoint(after).with_y(2.0 * before.y * after.y / (before.y + after.y).min(-1e-12))
    };
    let pieces = lengths.iter().enumerate().flat_map(|(index, &length)| {
        let (start, end) = (path[index], path[index + 1]);
        let count = (POINTS_PER_WIDTH * length / f64::from(start.width.min(end.width))).ceil().max(1.0);
        let [out, back] = [index, index + 1].map(|index| tangent(index) * length - (end.point - start.point));
        (0..count as u32).map(move |piece| {
            let t = f64::from(piece) / count;
            let point = start.point.lerp(end.point, t) + (out * (1.0 - t) - back * t) * t * (1.0 - t);
            // The width and the rest ease from point to point, so that the banks have no corners.
            Station { point, ..start.lerp(&end, t * t * (3.0 - 2.0 * t)) }
        })
    });
    pieces.chain(path.last().copied()).collect()
}

/// The same line with its stations a whole number of equal steps apart.
fn evenly(line: &[Station], step: impl Fn(f32) -> f64) -> Vec<Station> {
    let steps =
        |pair: &[Station]| pair[0].place().distance(pair[1].place()) / step(pair[0].width.midpoint(pair[1].width));
    let total: f64 = line.windows(2).map(steps).sum();
    let (count, mut gone, mut stations) = (total.ceil().max(1.0), 0.0, vec![line[0]]);
    for pair in line.windows(2) {
        let own = steps(pair) * count / total;
        while (stations.len() as f64) < (gone + own).min(count) {
            stations.push(pair[0].lerp(&pair[1], (stations.len() as f64 - gone) / own));
        }
        gone += own;
    }
    stations.extend(line.last());
    stations
}
