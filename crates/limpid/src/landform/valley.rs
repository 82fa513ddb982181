//! A valley carved along rivers. The one that ends lowest ends in a pond.

use bevy::math::{Vec2, Vec3, Vec3Swizzles, vec3};
use limpid_core::{Course, Heightmap, Station};

use super::erosion::{blocks, eroded};
use super::{Noise, ramp, square_map};

/// Samples along each side, and the distance between them. All lengths here are metres.
const SAMPLES: u32 = 601;
const CELL: f32 = 0.5;
/// The grid of the valley's broad shape, which is a little larger than the map.
const BROAD_SAMPLES: u32 = 121;
const BROAD_CELL: f32 = 3.0;
/// Water farther than this from the origin along an axis does not shape the map.
const REACH: f32 = 170.0;
/// Within this distance of a bank, the nearest stretch of water sets the ground's height.
const BANK_WIDTH: f32 = 14.0;
/// The pond's radius over its river's width, and the most that it may be.
const POND_WIDTHS: f32 = 3.0;
const LARGEST_POND: f32 = 60.0;
/// The centre and radius of each disc that makes up the pond, in its own radii.
const POND_LOBES: [(Vec3, f32); 4] =
    [(Vec3::ZERO, 0.66), (vec3(0.33, 0.0, -0.22), 0.6), (vec3(-0.2, 0.0, 0.48), 0.48), (vec3(0.4, 0.0, 0.3), 0.42)];

/// A short, straight piece of water.
struct Stretch {
    start: Vec3,
    end: Vec3,
    half_width: f32,
    /// Midway between the banks, where it is calm.
    depth: f32,
    /// Any waterfall near by at each end of its reach, and the way out of the reach there.
    lips: [Option<(Vec2, Vec2)>; 2],
}

impl Stretch {
    /// How far `at` is beyond the bank, and the water's level there.
    #[inline]
    fn locate(&self, at: Vec2) -> (f32, f32) {
        let run = (self.end - self.start).xz();
        let along = ((at - self.start.xz()).dot(run) / run.length_squared().max(1e-6)).clamp(0.0, 1.0);
        let nearest = self.start.lerp(self.end, along);
        // At a waterfall, each reach keeps to its own side of the lip.
        let is_past_lip = self.lips.iter().flatten().any(|(lip, outward)| (at - *lip).dot(*outward) > 0.0);
        (
            at.distance(nearest.xz()) - self.half_width
                + if is_past_lip { 2.0 * self.half_width + BANK_WIDTH } else { 0.0 },
            nearest.y,
        )
    }

    fn fall(&self) -> f32 {
        (self.start.y - self.end.y) / (self.end - self.start).xz().length().max(1e-3)
    }
}

/// 300 m square, or `None` if no river comes near it.
pub(crate) fn valley(seed: u64, rivers: &[Course]) -> Option<Heightmap> {
    let (noise, stretches) = (Noise::new(seed), stretches(rivers));
    stretches.first()?;
    let nearest = |at: Vec2| {
        let located = stretches.iter().map(|stretch| (stretch.locate(at), stretch));
        located.reduce(|a, b| if b.0.0 < a.0.0 { b } else { a }).expect("there is a stretch")
    };
    let distances = square_map(BROAD_SAMPLES, BROAD_CELL, |at| nearest(at).0.0);
    let floors = square_map(BROAD_SAMPLES, BROAD_CELL, |at| floor(&stretches, at));
    let look_up = |map: &Heightmap, at: Vec2| map.height_at(at.as_dvec2()).unwrap_or_default();
    let sides = square_map(BROAD_SAMPLES, BROAD_CELL, |at| {
        let ashore = look_up(&distances, at) + 14.0 * noise.smooth(at / 60.0);
        ramp(-5.0, 150.0, ashore) * (26.0 + 34.0 * noise.ridged(at / 170.0, 2))
    });

    Some(square_map(SAMPLES, CELL, |at| {
        let (ashore, floor) = (look_up(&distances, at), look_up(&floors, at));
        let hills = eroded(noise, at, 42.0, 3, |at| look_up(&sides, at)).max(0.0);
        let hillside = floor + 1.2 + hills + roughness(noise.fork(1), at, hills);
        if ashore > BANK_WIDTH {
            return hillside;
        }
        let ((ashore, level), stretch) = nearest(at);
        let channel = level + channel(noise.fork(2), at, ashore, stretch);
        channel + (hillside.max(level + 0.8) - channel) * ramp(0.5, BANK_WIDTH - 1.0, ashore)
    }))
}

/// A dry valley that falls from the west edge to the east, wide at its head.
pub(crate) fn gully(seed: u64) -> Heightmap {
    let path = [
        [-160.0, 9.0, -10.0],
        [-100.0, 7.0, -5.0],
        [-60.0, 6.2, 0.0],
        [-28.0, 4.6, -6.0],
        [5.0, 2.6, 6.0],
        [60.0, 1.0, -4.0],
        [110.0, -1.0, 10.0],
        [230.0, -4.0, 0.0],
    ];
    let widths = vec![12.0, 24.0, 10.0, 8.0, 9.0, 9.0, 9.0, 9.0];
    valley(seed, &[Course { path: path.map(Into::into).into(), widths, ..Default::default() }])
        .expect("its course crosses the map")
}

fn stretches(rivers: &[Course]) -> Vec<Stretch> {
    let lines: Vec<Vec<Station>> = rivers.iter().flat_map(|river| river.reaches(|_| 2.5)).collect();
    let pieces = lines.iter().flat_map(|line| {
        let lips = [[line[0], line[1]], [line[line.len() - 1], line[line.len() - 2]]].map(|[end, inner]| {
            let is_fall = |other: &Station| other.point.xz() == end.point.xz() && other.point.y != end.point.y;
            let mut others = lines.iter().flat_map(|line| [&line[0], &line[line.len() - 1]]);
            others.any(is_fall).then(|| (end.point.xz().as_vec2(), (end.point - inner.point).xz().as_vec2()))
        });
        line.windows(2).map(move |ends| {
            let (start, end) = (ends[0].point.as_vec3(), ends[1].point.as_vec3());
            let lips = lips.map(|lip| lip.filter(|(lip, _)| lip.distance(start.xz()) < 2.0 * ends[0].width));
            Stretch { start, end, half_width: ends[0].width / 2.0, depth: 1.0, lips }
        })
    });
    let mouths = lines.iter().filter_map(|line| line.last()).map(|mouth| (mouth.point.as_vec3(), mouth.width));
    let pond = mouths.min_by(|a, b| a.0.y.total_cmp(&b.0.y)).into_iter().flat_map(|(mouth, width)| {
        let radius = (POND_WIDTHS * width).min(LARGEST_POND);
        POND_LOBES.map(|(offset, share)| {
            let centre = mouth + radius * offset;
            Stretch { start: centre, end: centre, half_width: radius * share, depth: 3.0 * share, lips: [None; 2] }
        })
    });
    pieces.chain(pond).filter(|stretch| stretch.start.xz().abs().max_element() < REACH).collect()
}

/// The water's level, spread out by inverse distance so that there is no step between two bends.
fn floor(stretches: &[Stretch], at: Vec2) -> f32 {
    let weighted = stretches.iter().map(|stretch| {
        let (ashore, level) = stretch.locate(at);
        Vec2::new(level, 1.0) / (4.0 + ashore.max(0.0)).powi(4)
    });
    let sum: Vec2 = weighted.sum();
    sum.x / sum.y
}

/// Hummocks, and outcrops on the higher slopes.
fn roughness(noise: Noise, at: Vec2, hills: f32) -> f32 {
    let outcrops = ramp(0.15, 0.5, noise.fork(1).fractal(at / 38.0, 2)) * ramp(0.5, 6.0, hills);
    let rock = if outcrops > 0.0 { 1.0 + 1.5 * blocks(noise, at / 9.0) + 0.5 * blocks(noise, at / 3.2) } else { 0.0 };
    0.45 * noise.fractal(at / 11.0, 4) + outcrops * rock
}

/// The height of the bed and the banks above the water's level.
fn channel(noise: Noise, at: Vec2, ashore: f32, stretch: &Stretch) -> f32 {
    let steepness = ramp(0.015, 0.07, stretch.fall());
    // The waterline wanders, but stays inside the river's width so that the ground hides the water's edge.
    let ashore = ashore + stretch.half_width.min(8.0) * (0.1 + 0.09 * noise.fractal(at / 6.0, 3)).max(0.02);
    let ground = if ashore < 0.0 {
        let depth = stretch.depth * (1.0 - 0.3 * steepness) * (1.0 + 0.2 * noise.fork(1).fractal(at / 8.0, 3));
        -depth * (1.0 - (1.0 + ashore / stretch.half_width).max(0.0).powi(2))
    } else {
        let slope = 0.3 + 0.2 * noise.fork(2).smooth(at / 22.0) + 0.25 * steepness;
        1.1 * (slope * ashore / 1.1).tanh()
    };
    let share = (0.035 + 0.5 * steepness) * ramp(5.0, 1.0, ashore);
    ground + boulder(noise.fork(3), at, 4.4, share).max(boulder(noise.fork(4), at, 2.6, share))
}

/// Boulders at `share` of the points that are scattered `spacing` apart.
fn boulder(noise: Noise, at: Vec2, spacing: f32, share: f32) -> f32 {
    let nearest = noise.cellular(at / spacing + 0.12 * noise.drift(2.0 * at / spacing, 1));
    let radius = 0.38 + 0.1 * nearest.traits.y;
    let dome =
        (1.0 - (nearest.offset.length_squared() / (radius * radius)).powi(2)).max(0.0) * (1.0 + nearest.offset.x);
    let presence = ramp(0.0, 0.03, share - (0.5 + 0.5 * nearest.traits.x));
    0.52 * radius * spacing * dome * presence * ramp(0.0, 0.2, nearest.margin)
}
