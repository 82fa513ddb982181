//! The waves that come in over a patch's border.

use std::f32::consts::FRAC_PI_3;

use glam::{UVec2, Vec2, Vec3};

use super::Train;
use super::dispersion::Dispersion;
use super::fronts::Entry;
use super::seabed::Seabed;
use super::words::TrainNode;
use crate::shared::TRAIN_WORDS;

/// Waves that enter over the map's border regain their height over this distance from land, m. Set by eye.
const LEE_OF_BORDER: f32 = 60.0;
/// Waves are refracted as if by a straight coast beyond the map, up to this angle from shoreward, rad. Beyond it, the
/// train's one direction would bring no energy ashore, although nearby directions would. Set by eye.
const MOST_OBLIQUE: f32 = 1.15;
/// Waves that head this far from shoreward, rad, are going out to sea and are not turned at all. Set by eye.
const OFFSHORE: f32 = 2.0 * FRAC_PI_3;
/// The angle that is used falls to zero at this rate as waves near that heading. Set by eye.
const EASING_RATE: f32 = 1.22;
/// Waves come in over a side if the sine of their angle to it is above this.
const LEAST_INWARD: f32 = 0.01;
/// A coarser solution's waves are too low within this many of a patch's own cells of land, where its cells are part
/// land. They are taken from farther out.
const COARSE_SHORE: usize = 16;

/// The open sea's waves, as if a straight coast went on beyond the border (Snell's law).
pub(super) fn from_open_sea(train: &Train, bed: &Seabed, waves: &[Dispersion]) -> Vec<Entry> {
    let (grid, heading) = (bed.grid, train.direction.as_vec2());
    let deep = Dispersion::new(train.angular_frequency as f32, f32::INFINITY);
    let obliquity = bed.shoreward().map_or(0.0, |shoreward| heading.angle_to(shoreward.as_vec2()));
    let turn = obliquity.abs().min((OFFSHORE - obliquity.abs()).max(0.0) * EASING_RATE).min(MOST_OBLIQUE);
    let shoreward = Vec2::from_angle(turn.copysign(obliquity)).rotate(heading);
    let (cosine, sine) = (heading.dot(shoreward), heading.dot(shoreward.perp()));
    let alongshore = deep.wavenumber * sine;
    let onshore = |wave: Dispersion| (wave.wavenumber.powi(2) - alongshore.powi(2)).max(1e-12).sqrt();
    // The rates of phase, delay and lateral distance along a unit vector.
    let rates = |wave: Dispersion, along: Vec2| {
        let (onshore, lag) = (onshore(wave), sine / deep.group_speed);
        let delay = Vec2::new((wave.wavenumber / wave.group_speed - alongshore * lag) / onshore, lag);
        let wave_vector = Vec2::new(onshore, alongshore);
        let along = Vec2::new(along.dot(shoreward), along.dot(shoreward.perp()));
        Vec3::new(wave_vector.dot(along), delay.dot(along), wave_vector.perp().dot(along) * cosine / onshore)
    };

    let corner = UVec2::select(heading.cmplt(Vec2::ZERO), grid.nodes - 1, UVec2::ZERO);
    let at_corner = rates(deep, corner.as_vec2() * grid.cell as f32);
    let mut entries = Vec::new();
    for axis in (0..2).filter(|axis| heading[1 - axis].abs() > LEAST_INWARD) {
        let along = Vec2::AXES[axis] * if corner[axis] == 0 { 1.0 } else { -1.0 };
        let (mut values, mut admitted, mut last_rates) = (at_corner, 1.0_f32, None);
        for step in 0..grid.nodes[axis] {
            let node = grid.index((corner.as_vec2() + along * step as f32).as_uvec2());
            let here = rates(waves[node], along);
            values += last_rates.replace(here).map_or(Vec3::ZERO, |last| (last + here) * 0.5 * grid.cell as f32);
            admitted = (admitted + grid.cell as f32 * heading[1 - axis].powi(2) / LEE_OF_BORDER).min(1.0);
            if bed.depths[node] > 0.0 {
                let refraction = (cosine * waves[node].wavenumber / onshore(waves[node])).sqrt();
                let (phase, group) = (values.x, Vec2::new(values.y, values.z));
                entries.push(Entry { node, phase, group, height: admitted * refraction, excess: 1.0 });
            } else {
                admitted = 0.0;
            }
        }
    }
    entries
}

/// A coarser solution along a patch's border.
#[derive(Clone, Copy)]
pub(super) struct Around<'a> {
    /// Of each node of the border.
    pub words: &'a [u32],
    pub trains: &'a [Train],
}

impl Around<'_> {
    /// Where the train with the index `place` comes in.
    pub fn entries(self, place: usize, bed: &Seabed, waves: &[Dispersion]) -> Vec<Entry> {
        let (train, mut entries) = (&self.trains[place], Vec::new());
        let deep = Dispersion::new(train.angular_frequency as f32, f32::INFINITY);
        let read = |words: &[u32]| TrainNode::read(&words[TRAIN_WORDS * place..], train.scales);
        let mut border = bed.grid.border().zip(self.words.chunks(TRAIN_WORDS * self.trains.len()).map(read));
        for (nodes, inward) in bed.grid.side_lengths().into_iter().zip([Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X]) {
            let side: Vec<(usize, TrainNode)> = border.by_ref().take(nodes as usize).collect();
            let is_water = |(node, _): &(usize, TrainNode)| bed.depths[*node] > 0.0;
            let mut start = 0;
            for stretch in side.chunk_by(|a, b| is_water(a) == is_water(b)) {
                let (is_after_land, is_before_land) = (start > 0, start + stretch.len() < side.len());
                start += stretch.len();
                let shore = COARSE_SHORE.min((stretch.len() - 1) / 2);
                let offshore =
                    [shore * usize::from(is_after_land), stretch.len() - 1 - shore * usize::from(is_before_land)];
                let height = |(node, coarse): (usize, TrainNode)| coarse.height / waves[node].shoaling(deep);
                for (step, &(node, coarse)) in stretch.iter().enumerate().filter(|(_, it)| is_water(it)) {
                    let height = height((node, coarse)).max(height(stretch[step.clamp(offshore[0], offshore[1])]));
                    if coarse.wave_vector.normalize_or_zero().dot(inward) > LEAST_INWARD && height > 0.0 {
                        entries.push(Entry {
                            node,
                            phase: coarse.phase,
                            group: coarse.group,
                            height,
                            excess: coarse.excess,
                        });
                    }
                }
            }
        }
        entries
    }
}
