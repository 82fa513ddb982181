//! Solves the trains over one rectangle of the bed. Time and memory are about linear in its nodes.

use std::f32::consts::TAU;

use glam::Vec2;
use rustfft::num_complex::Complex32;

use super::border::Around;
use super::dispersion::Dispersion;
use super::echo::Incident;
use super::envelope::Envelope;
use super::fronts::{Entry, Fronts};
use super::heights::SMOOTHING_CELLS;
use super::rays::Ray;
use super::seabed::Seabed;
use super::words::TrainNode;
use super::{Band, Scaled, Train, border, heights, ramps, rays};
use crate::math::ease;
use crate::parallel;
use crate::shared::TRAIN_WORDS;

/// In breaking depths. Waves travel no slower than they would at this depth. Set by eye.
const BORE_DEPTH: Scaled = Scaled { factor: 0.2, least: 0.15, most: 1.0 };
/// In breaking depths. A wave goes on breaking for about this far after the bed has stopped rising. Set by eye.
const BREAKING_LENGTH: Scaled = Scaled { factor: 18.0, least: 4.0, most: 80.0 };
/// In water shallower than this fraction of the breaking depth, waves lose no more height. What is left becomes swash.
/// Set by eye.
const SWASH_SHARE: f32 = 0.15;
/// The most that a focus multiplies the height: on cells that resolve diffraction, and on those that leave it to ray
/// theory, which has no bound. Set by eye.
const MOST_FOCUS: [f32; 2] = [2.5, 1.4];
/// The share of the height that is left deep in the lee of land. Set by eye.
const LEAST_HEIGHT: f32 = 0.05;
/// In wavelengths, for each radian of a train's spread. Its many directions blur the energy of its fringes and shadows
/// over this radius. Set by eye.
const SPREADING: Scaled = Scaled { factor: 0.7, least: 0.0, most: 0.15 };
/// In breaking, an echo is left this share of what its train would be. Set by eye.
const ECHO_SHARE: f32 = 0.6;
/// The radius of the blur on an echo's height, in wavelengths. Set by eye.
const ECHO_SMOOTHING: f32 = 0.05;
/// An echo fades to nothing over this range of heights, so that it costs nothing where it would not be seen. Set by eye.
const FAINT_ECHO: [f32; 2] = [0.04, 0.12];
/// How many times an envelope is marched in each direction.
const ROUNDS: usize = 2;

/// Each train at each node.
pub(super) struct Patch {
    trains: Vec<Vec<TrainNode>>,
}

/// One train's way over the bed.
struct Course<'a> {
    train: &'a Train,
    deep: Dispersion,
    waves: Vec<Dispersion>,
    fronts: Fronts,
    rays: Vec<Ray>,
}

impl Patch {
    /// Waves come in from `around`, a coarser solution's words along the border. If that is empty, they come from the
    /// open sea.
    pub fn solve(trains: &[Train], bed: &Seabed, around: &[u32]) -> Self {
        let first = || trains.iter().filter(|train| train.band != Band::Echo);
        let breaking_depth = first().map(|train| train.breaking_depth().powi(2)).sum::<f32>().sqrt();
        let sea_height = 4.0 * first().map(Train::variance).sum::<f32>().sqrt();
        let ramped = ramps::ramped(bed);
        // Only a beach turns its last waves into swash. At a step they break down to what the shelf holds.
        let room =
            |(&felt, &depth): (&f32, &f32)| if felt < depth { felt } else { felt.max(SWASH_SHARE * breaking_depth) };
        let rooms: Vec<f32> = ramped.depths.iter().zip(&bed.depths).map(room).collect();
        // A breaker's shape follows the depth that its speed implies, which at a step must be the shelf's own.
        let least = |is_at_step: bool| BORE_DEPTH.of(if is_at_step { 0.0 } else { breaking_depth });
        let depths = depths_for_speed(&ramped, ramps::is_at_step(bed, &ramped).map(least));
        let bed = &ramped;
        let around = Around { words: around, trains };
        let courses = parallel::map(0..first().count(), |place| Course::new(place, bed, &depths, around));
        let caps = caps(&courses, bed, &rooms);

        let (mut solved, memory) = (vec![Vec::new(); trains.len()], BREAKING_LENGTH.of(breaking_depth));
        let echo_of = |place: usize| trains.iter().position(|train| train.echo_of == Some(place));
        // Those with echoes take longest, so they start first.
        let mut work: Vec<_> = courses.into_iter().zip(caps).enumerate().collect();
        work.sort_by_key(|(place, _)| echo_of(*place).is_none());
        let solve = |(place, (course, caps)): (usize, (Course, Vec<f32>))| {
            let echo = echo_of(place).map(|echo| (sea_height, around.entries(echo, bed, &course.waves)));
            (place, course.solve(bed, &caps, memory, echo))
        };
        for (place, (first, second)) in parallel::map(work, solve) {
            solved[place] = first;
            if let Some(echo) = echo_of(place) {
                solved[echo] = second;
            }
        }
        Self { trains: solved }
    }

    /// Removes the echoes that have no height anywhere, from itself and from the `trains` that it was solved for.
    pub fn drop_silent(&mut self, trains: &mut Vec<Train>) {
        let is_heard = |(train, nodes): &(Train, Vec<TrainNode>)| {
            train.band != Band::Echo || nodes.iter().any(|node| node.height > 0.0)
        };
        (*trains, self.trains) = trains.drain(..).zip(self.trains.drain(..)).filter(is_heard).unzip();
    }

    /// For each train, the least [`Train::scales`] that hold it.
    pub fn scales(&self) -> Vec<Vec2> {
        let largest =
            |nodes: &Vec<TrainNode>| nodes.iter().fold(Vec2::splat(1e-3), |most, it| most.max(it.group.abs()));
        self.trains.iter().map(largest).collect()
    }

    /// The words of each node, row by row.
    pub fn words(&self, trains: &[Train]) -> Vec<u32> {
        let mut words = Vec::with_capacity(self.trains[0].len() * trains.len() * TRAIN_WORDS);
        for index in 0..self.trains[0].len() {
            for (nodes, train) in self.trains.iter().zip(trains) {
                words.extend_from_slice(&nodes[index].words(train.scales));
            }
        }
        words
    }
}

/// The depths that set the waves' speed. A bore does not slow to a halt, so they are at least `least`, m; and waves do
/// not slow down on their way up a cliff, so the edge of the land has the depth of the water beside it.
fn depths_for_speed(bed: &Seabed, least: impl Iterator<Item = f32>) -> Vec<f32> {
    let depth = |(index, (&depth, least)): (usize, (&f32, f32))| match depth <= 0.0 {
        true => bed.grid.around(index).into_iter().flatten().fold(least, |most, next| most.max(bed.depths[next])),
        false => depth.max(least),
    };
    bed.depths.iter().zip(least).enumerate().map(depth).collect()
}

/// For each train at each node, the greatest height that `depths` allow it, leaving out shoaling. In breaking, all
/// trains lose the same fraction (Battjes and Janssen 1978), so they share the depth as ray theory says that they
/// arrive.
fn caps(courses: &[Course], bed: &Seabed, depths: &[f32]) -> Vec<Vec<f32>> {
    /// Diffraction brings each train at least about this share of its height, where rays bring none.
    const LEAST_SHARE: f32 = 0.25;
    let most_focus = |wave: &Dispersion| {
        MOST_FOCUS[0] + (MOST_FOCUS[1] - MOST_FOCUS[0]) * ease(0.7, 2.0, wave.wavenumber * bed.grid.cell as f32)
    };
    let mut needed = vec![0.0; bed.grid.count()];
    let mut caps: Vec<Vec<f32>> = Vec::new();
    for course in courses {
        let mut shares = rays::heights(&course.fronts, &course.rays, &vec![MOST_FOCUS[1]; needed.len()]);
        bed.blur(&mut shares, SPREADING.most * TAU / course.deep.wavenumber);
        let need = course.train.breaking_depth();
        for ((needed, share), wave) in needed.iter_mut().zip(&mut shares).zip(&course.waves) {
            *share = share.max(LEAST_SHARE);
            *needed += (need * *share * wave.shoaling(course.deep)).powi(2);
        }
        caps.push(shares);
    }
    for (caps, course) in caps.iter_mut().zip(courses) {
        for (((cap, needed), depth), wave) in caps.iter_mut().zip(&needed).zip(depths).zip(&course.waves) {
            *cap = (*cap * depth / needed.sqrt().max(1e-6)).min(most_focus(wave));
        }
    }
    caps
}

impl<'a> Course<'a> {
    fn new(place: usize, bed: &Seabed, depths: &[f32], around: Around<'a>) -> Self {
        let train = &around.trains[place];
        let frequency = train.angular_frequency as f32;
        let waves: Vec<Dispersion> = depths.iter().map(|&depth| Dispersion::new(frequency, depth)).collect();
        let entries = match around.words {
            [] => border::from_open_sea(train, bed, &waves),
            _ => around.entries(place, bed, &waves),
        };
        let mut fronts = Fronts::new(bed, &waves, entries, |_, _, _| true);
        fronts.join_groups(bed, &waves);
        let rays = rays::of(&fronts, bed, &waves);
        Self { train, deep: Dispersion::new(frequency, f32::INFINITY), waves, fronts, rays }
    }

    /// The train at each node; and its echo, if it is given the sea's significant height, m, and what comes of that echo
    /// over the border.
    fn solve(
        mut self,
        bed: &Seabed,
        caps: &[f32],
        memory: f32,
        echo: Option<(f32, Vec<Entry>)>,
    ) -> (Vec<TrainNode>, Vec<TrainNode>) {
        let amplitude = (2.0 * self.train.variance()).sqrt();
        // Only a focus is sped up. The fronts already stand for the train at its usual height.
        let speed_up = |index: usize, height: f32| match height > 1.0 {
            true => {
                let (wave, usual) = (self.waves[index], amplitude * self.waves[index].shoaling(self.deep));
                wave.wavenumber_lost(self.deep, bed.depths[index], [usual, usual * height])
            }
            false => 0.0,
        };
        let envelope = Envelope::solve(&self.fronts, &self.rays, bed, &self.waves, caps, ROUNDS, speed_up);
        let mut heights = self.smoothed(bed, &envelope, caps);
        let excesses = heights::excesses(&self.fronts, &self.rays, bed, &heights, caps, memory);
        heights.iter_mut().zip(caps).for_each(|(height, cap)| *height = height.max(LEAST_HEIGHT.min(*cap)));
        bed.blur(&mut heights, SMOOTHING_CELLS * bed.grid.cell as f32);
        heights::bend(&mut self.fronts, bed, &envelope, self.deep);

        let Self { train, fronts, rays, waves, .. } = &self;
        let has_echo = echo.is_some();
        let echo = echo.and_then(|(sea_height, entries)| {
            self.echo(bed, &Incident { train, fronts, rays, waves, heights: &heights, sea_height }, entries, caps)
        });
        let calm = TrainNode {
            phase: 0.0,
            group: Vec2::ZERO,
            wave_vector: train.direction.as_vec2(),
            height: 0.0,
            excess: 1.0,
            slope: 0.0,
        };
        let calm = heights::slopes(fronts, rays, bed).into_iter().map(|slope| TrainNode { slope, ..calm });
        let first = self.nodes(bed, fronts, heights, &excesses, calm.collect());
        // Where there is no echo, it has its train's phase, which is also its own beside a wall.
        let silent = |node: &TrainNode| TrainNode { height: 0.0, group: node.group * Vec2::new(1.0, -1.0), ..*node };
        let mut second: Vec<TrainNode> = first.iter().filter(|_| has_echo).map(silent).collect();
        if let Some((fronts, heights)) = echo {
            second = self.nodes(bed, &fronts, heights, &excesses, second);
        }
        (first, second)
    }

    fn echo(&self, bed: &Seabed, incident: &Incident, entries: Vec<Entry>, caps: &[f32]) -> Option<(Fronts, Vec<f32>)> {
        let (mut fronts, fades) = incident.echo(bed, entries)?;
        fronts.join_groups(bed, &self.waves);
        let rays = rays::of(&fronts, bed, &self.waves);
        // An echo that leaves a slope is not broken by it.
        let mut own_caps = vec![MOST_FOCUS[1]; caps.len()];
        for step in fronts.afloat().iter().filter(|step| step.upwave(&bed.depths) > bed.depths[step.node as usize]) {
            own_caps[step.node as usize] = caps[step.node as usize].min(MOST_FOCUS[1]);
        }
        let envelope = Envelope::solve(&fronts, &rays, bed, &self.waves, &own_caps, 1, |_, _| 0.0);
        let caps: Vec<f32> = caps.iter().map(|cap| ECHO_SHARE * cap).collect();
        let mut heights = self.smoothed(bed, &envelope, &caps);
        heights.iter_mut().zip(fades).for_each(|(height, fade)| *height *= fade);
        let radius = (ECHO_SMOOTHING * TAU / self.deep.wavenumber).max(SMOOTHING_CELLS * bed.grid.cell as f32);
        bed.blur(&mut heights, radius);
        heights.iter_mut().for_each(|height| *height *= ease(FAINT_ECHO[0], FAINT_ECHO[1], *height));
        incident.fade_fringes(bed, &rays, &mut heights);
        heights::bend(&mut fronts, bed, &envelope, self.deep);
        Some((fronts, heights))
    }

    /// An envelope's heights, as a train with many directions has them.
    fn smoothed(&self, bed: &Seabed, envelope: &[Complex32], caps: &[f32]) -> Vec<f32> {
        let mut energies: Vec<f32> = envelope.iter().map(|it| it.norm_sqr() + 1e-12).collect();
        let radius = SPREADING.of(self.train.spread()) * TAU / self.deep.wavenumber;
        if radius > SMOOTHING_CELLS * bed.grid.cell as f32 {
            // Breaking must not be blurred, so only the water that is too deep for it takes part.
            let mut weights: Vec<f32> = caps.iter().map(|cap| ease(0.8, 1.4, *cap) + 1e-6).collect();
            let mut blurred: Vec<f32> = energies.iter().zip(&weights).map(|(energy, weight)| energy * weight).collect();
            let own_weights = weights.clone();
            bed.blur(&mut blurred, radius);
            bed.blur(&mut weights, radius);
            for (((energy, blurred), weight), own) in energies.iter_mut().zip(blurred).zip(weights).zip(own_weights) {
                *energy += (blurred / weight - *energy) * own;
            }
        }
        energies.iter().zip(caps).map(|(energy, cap)| energy.max(0.0).sqrt().min(*cap)).collect()
    }

    /// Replaces those of `nodes` that `fronts` reach.
    fn nodes(
        &self,
        bed: &Seabed,
        fronts: &Fronts,
        mut heights: Vec<f32>,
        excesses: &[f32],
        mut nodes: Vec<TrainNode>,
    ) -> Vec<TrainNode> {
        heights::shoal(fronts, bed, &self.waves, self.deep, &mut heights);
        for (index, node) in nodes.iter_mut().enumerate().filter(|(index, _)| fronts.phases[*index].is_finite()) {
            let wave = self.waves[index];
            let heading = fronts.heading(bed, index, wave.longest_stride(bed.grid.cell));
            *node = TrainNode {
                phase: fronts.phases[index],
                group: fronts.groups[index],
                wave_vector: heading.unwrap_or(self.train.direction.as_vec2()) * wave.wavenumber,
                height: heights[index],
                excess: excesses[index],
                slope: node.slope,
            };
        }
        nodes
    }
}
