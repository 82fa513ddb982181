//! Chooses the square patches that make up a view's mesh (CDLOD, Strugar 2009).
//!
//! Each level's cells are twice the last's. A level extends as far as the next coarser one would visibly lose waves.
//! So a rough sea or a narrow field of view gets a dense mesh, and flat water a very sparse one.

use bevy::math::{DVec2, DVec3, DVec4};
use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use limpid_core::internal::{CASCADES, Statistics, Trochoid};
use limpid_core::{Body, Region};

use super::shared::PATCH_CELLS;
use crate::fields::ripples::shared::RIPPLE_LEVELS;
use crate::view::Viewpoint;

/// The side of the smallest cell, m.
const FINEST_CELL: f64 = 0.0625;
/// The RMS error in height that a mesh may show, in pixels.
const TOLERANCE_PIXELS: f64 = 0.8;
/// Whatever the image's size, near water must match queries: this much error, m, per metre of distance...
const NEAR_TOLERANCE: f64 = 6e-4;
/// ...out to this distance, m.
const NEAR_RANGE: f64 = 40.0;
/// Wavelets are all the height that a small lake has, so their error counts this many times.
const WAVELET_WEIGHT: f32 = 2.0;
/// Running water is about this uneven from one node of its map to the next, in cells. Set by eye.
const RUNNING_RELIEF: f64 = 0.06;
/// A view that needs more patches than this is drawn more coarsely.
pub(super) const MOST_PATCHES: usize = 8192;
/// Water moves sideways by at most this many times as far as it rises.
const SWAY: f64 = 1.6;
/// Stands for "never" among distances, m, and fits an `f32`.
const NEVER: f64 = 1e30;

/// One instance of the patch mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Patch {
    /// Its minimum (x, z), m from the anchor.
    pub corner: [f32; 2],
    /// The side of one cell, m.
    pub cell: f32,
    /// The distances, m, over which it turns into the next level.
    pub morph: [f32; 2],
    /// Which body it is part of.
    pub body: u32,
}

impl Patch {
    /// The `morph` of a patch that has wholly turned into the next level.
    const FOLDED: [f32; 2] = [-2.0, -1.0];

    /// Whether three in four of its triangles have no area, and can be left out.
    pub fn is_folded(&self) -> bool {
        self.morph == Self::FOLDED
    }
}

/// The waves, as far as the mesh depends on them.
#[derive(Clone, Copy)]
pub(super) struct Unevenness<'a> {
    pub statistics: &'a Statistics,
    /// The most that any body weights each displacing cascade, and the wavelets.
    pub gains: (Vec4, f32),
    pub trochoids: &'a [Trochoid],
    /// The variance of the height of the waves that come ashore, m².
    pub surf_variance: f32,
    /// How high each level of ripples may be, m.
    pub ripples: [f32; RIPPLE_LEVELS],
    /// The least cell of any running water's map, m.
    pub running_cell: Option<f64>,
}

impl Unevenness<'_> {
    /// The RMS height, m, that cells of this size lose to interpolation and to the fades in `displacement_at`.
    fn error(&self, cell: f64) -> f64 {
        let lost = |variance: f64, gone_at: f64| variance * (cell / gone_at).powi(4).min(1.0);
        let gains = self.gains.0.to_array().into_iter().chain([WAVELET_WEIGHT * self.gains.1]);
        let cascades = CASCADES.iter().zip(&self.statistics.cascades).zip(gains.map(f64::from));
        let cascades = cascades
            .map(|((layout, held), gain)| lost(gain * gain * held.height_variance, layout.shortest_wavelength()));
        let trochoids = self.trochoids.iter().map(|it| lost(it.amplitude.powi(2) / 2.0, 2.0 / it.wave_vector.length()));
        // Each level of ripples is gone from a mesh of three times its own cell.
        let levels = (0..).zip(self.ripples).map(|(level, height)| (0.1875 * 4_f64.powi(level), f64::from(height)));
        let ripples = levels.map(|(gone_at, height)| lost((0.25 * height).powi(2), gone_at));
        let ripples =
            ripples.chain(self.running_cell.map(|cell| lost((RUNNING_RELIEF * cell.min(1.0)).powi(2), 2.0 * cell)));
        // The faces of breakers are a metre or two wide, and a tenth of the variance is in them.
        (cascades.chain(trochoids).chain(ripples).sum::<f64>() + lost(0.1 * f64::from(self.surf_variance), 2.0)).sqrt()
    }
}

/// Where a rectangle of a body lies, from the anchor, and its lowest and highest still level.
type Piece = (Region, DVec2);

/// A body, as far as the mesh depends on it.
pub(super) struct Extent {
    pieces: Vec<Piece>,
    /// How far its water can move from rest, m, in any direction.
    reach: f64,
    widest_cell: f64,
    is_ocean: bool,
    /// Whether it joins no other body, so that its patches need not lie on the grid that those share.
    pub is_apart: bool,
}

impl Extent {
    /// `reach` is how far its surface rises and falls, and `level` is the anchor's.
    pub fn new(body: &Body, reach: f32, level: f32, anchor: DVec2) -> Self {
        let piece = |(region, levels): (Region, Vec2)| {
            (Region { min: region.min - anchor, max: region.max - anchor }, (levels - level).as_dvec2())
        };
        Self {
            pieces: body.pieces().map(piece).collect(),
            reach: SWAY * f64::from(reach) + 0.01,
            widest_cell: body.water_map.as_ref().map_or(f64::INFINITY, |map| map.widest_cell.into()),
            is_ocean: body.is_ocean,
            is_apart: false,
        }
    }

    /// Whether the eye looks down on all of its crests.
    pub fn is_below(&self, eye: DVec3) -> bool {
        self.pieces.iter().all(|(_, levels)| levels.y + self.reach / 2.0 < eye.y)
    }

    /// The horizontal distance from the eye, m.
    pub fn distance(&self, eye: DVec3) -> f64 {
        let gaps = self.pieces.iter().map(|(region, _)| eye.xz().distance(eye.xz().max(region.min).min(region.max)));
        gaps.fold(NEVER, f64::min)
    }

    /// The height of the eye above, or below, the waves' crests, m. Distances for the mesh are measured with it.
    pub fn clearance(&self, eye: DVec3) -> f64 {
        let gaps = self.pieces.iter().map(|(_, levels)| (levels.x - eye.y).max(eye.y - levels.y));
        (gaps.fold(NEVER, f64::min) - self.reach / 2.0).max(0.0)
    }
}

struct Level {
    /// The side of a patch, m.
    side: f64,
    morph_start: f64,
    /// Beyond this distance, m, the next level takes over.
    range: f64,
}

/// The visible patches of each body in turn, roughly from near to far. Each has its body's index in `extents`.
pub(super) fn select(view: &Viewpoint, waves: &Unevenness, extents: &[Extent], detail: f32) -> Vec<Patch> {
    let (planes, mut patches) = (view.planes(), Vec::new());
    // Each try doubles the tolerance. Forty take any view down to a few patches for each body.
    for coarseness in (0..40).map(|doublings| 2_f64.powi(doublings) / f64::from(detail)) {
        patches.clear();
        let of_ocean =
            levels(view, &Unevenness { gains: (waves.gains.0, 0.0), running_cell: None, ..*waves }, coarseness);
        let (of_any, most) = (levels(view, waves, coarseness), MOST_PATCHES + 4 * extents.len());
        for (body, extent) in (0..).zip(extents) {
            let levels = if extent.is_ocean && extent.is_apart { &of_ocean } else { &of_any };
            let region = extent.pieces.iter().fold(Region::of([]), |all, (region, _)| all.union(*region));
            // In whole powers of two, so that the patches hold still as the weather changes.
            let margin = if extent.is_apart { extent.reach.max(1.0).log2().ceil().exp2() } else { 0.0 };
            let region = region.grown(margin);
            let top = levels.iter().position(|level| level.side >= region.size().max_element());
            let (levels, middle) = top
                .map_or((&levels[..], view.mesh_centre.xz()), |top| (&levels[..=top], region.min.midpoint(region.max)));
            let side = levels[levels.len() - 1].side;
            let clearance = extent.clearance(view.mesh_centre);
            let mut walk = Walk {
                view,
                sway: f64::from(waves.statistics.chop).max(1.0),
                planes,
                extent,
                body,
                clearance,
                coarseness,
                most,
                patches: &mut patches,
            };
            if extent.is_apart && top.is_some() {
                walk.visit(levels, region.min + side / 2.0, &extent.pieces);
            } else {
                let nearest_corner = ((view.anchor + middle) / side).round() * side - view.anchor;
                walk.visit_quarters(levels, nearest_corner, &extent.pieces);
            }
        }
        if patches.len() <= most {
            break;
        }
    }
    patches
}

fn levels(view: &Viewpoint, waves: &Unevenness, coarseness: f64) -> Vec<Level> {
    // The edge lies at least half the last side away: within an eighth of a pixel of level.
    let widest = match view.is_orthographic {
        true => (16_384.0 * view.mesh_centre.y.abs()).max(524_288.0),
        false => (16.0 * view.mesh_centre.y.abs() / view.pixel).max(32_768.0),
    }
    .min(1e9);
    let tolerance = TOLERANCE_PIXELS * view.pixel * coarseness;
    let mut levels: Vec<Level> = Vec::new();
    while levels.last().is_none_or(|last| last.side < widest) {
        let cell = FINEST_CELL * 2_f64.powi(levels.len() as i32);
        let side = cell * f64::from(PATCH_CELLS);
        let error = waves.error(2.0 * cell);
        levels.push(if view.is_orthographic {
            // One level fills the image. Cells are kept above four pixels, and below the size of the image.
            let is_needed = error > tolerance.min(0.01 * coarseness) && cell > 2.0 * tolerance;
            let is_needed = is_needed || cell > 64.0 * tolerance || levels.last().is_some_and(|last| last.range > 0.0);
            Level { side, morph_start: NEVER, range: if is_needed { 2.0 * NEVER } else { 0.0 } }
        } else {
            // Patches of the level before reach a diagonal past its range, and must meet this one before it morphs.
            let inner = levels.last().map_or(0.0, |last| last.range);
            let wanted = (error / tolerance).max((error / NEAR_TOLERANCE).min(NEAR_RANGE) / coarseness);
            let range = wanted.max(inner + 2.0 * side);
            Level { side, morph_start: (inner + 1.42 * side).max(inner.midpoint(range)), range }
        });
    }
    levels
}

struct Walk<'a> {
    view: &'a Viewpoint,
    planes: [DVec4; 6],
    /// How many times as far as it rises the water moves sideways.
    sway: f64,
    extent: &'a Extent,
    body: u32,
    clearance: f64,
    coarseness: f64,
    most: usize,
    patches: &'a mut Vec<Patch>,
}

impl Walk<'_> {
    /// Visits the four patches of the last of `levels` that meet at `middle`, the nearest first.
    fn visit_quarters(&mut self, levels: &[Level], middle: DVec2, pieces: &[Piece]) {
        let side = levels[levels.len() - 1].side;
        let toward_eye = (self.view.eye.xz() - middle).signum() * side / 2.0;
        for flip in [DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::new(1.0, -1.0), DVec2::NEG_ONE] {
            self.visit(levels, middle + toward_eye * flip, pieces);
        }
    }

    fn visit(&mut self, levels: &[Level], middle: DVec2, pieces: &[Piece]) {
        let Some((level, finer)) = levels.split_last() else { return };
        let square = Region::around(middle, DVec2::splat(level.side / 2.0 + self.extent.reach));
        let met = || pieces.iter().filter(|(region, _)| region.meets(square));
        let Some(span) = met().map(|(_, levels)| *levels).reduce(|a, b| DVec2::new(a.x.min(b.x), a.y.max(b.y))) else {
            return;
        };
        let offset = DVec3::new(middle.x, span.x.midpoint(span.y), middle.y) - self.view.eye;
        let half_size = DVec3::new(level.side, span.y - span.x, level.side) / 2.0
            + self.extent.reach / SWAY * DVec3::new(self.sway, 1.0, self.sway);
        let is_inside = |plane: &DVec4| plane.dot(offset.extend(1.0)) + plane.xyz().abs().dot(half_size) >= 0.0;
        let distance = ((middle - self.view.mesh_centre.xz()).abs() - level.side / 2.0)
            .max(DVec2::ZERO)
            .extend(self.clearance)
            .length();
        // A river is eight of its widest cells across.
        let is_too_thin = 32.0 * self.extent.widest_cell
            < self.coarseness * self.view.pixel * if self.view.is_orthographic { 1.0 } else { distance };
        if self.patches.len() > self.most || is_too_thin || !self.planes.iter().all(is_inside) {
            return;
        }
        let cell = level.side / f64::from(PATCH_CELLS);
        if finer.last().is_some_and(|next| distance < next.range || cell > self.extent.widest_cell) {
            let few: Option<Vec<Piece>> = (pieces.len() > 4).then(|| met().copied().collect());
            self.visit_quarters(finer, middle, few.as_deref().unwrap_or(pieces));
        } else {
            // Ending a little early leaves room for the GPU's rounding: an unfinished morph is a crack.
            let morph = if 2.0 * cell > self.extent.widest_cell {
                [NEVER, 2.0 * NEVER]
            } else if distance >= level.range && !self.view.is_orthographic {
                Patch::FOLDED.map(f64::from)
            } else {
                [level.morph_start, level.range * 0.999]
            };
            let corner = (middle - level.side / 2.0).as_vec2().to_array();
            self.patches.push(Patch {
                corner,
                cell: cell as f32,
                morph: morph.map(|distance| distance as f32),
                body: self.body,
            });
        }
    }
}
