//! A made-up bed for a sea that a file stores as 0 or as no-data, as SRTM and Copernicus do.

use std::collections::VecDeque;

use glam::{IVec2, Vec2, ivec2};

use super::Heightmap;

/// The depth that the bed tends to far from land, m: about that of a continental shelf.
const SHELF_DEPTH: f32 = 100.0;

// These tell a sea from other flat or missing ground. They are set by eye.
/// A sea covers at least this share of the samples.
const LEAST_SHARE: f32 = 0.01;
/// A hole that would be filled to less than this, m, is part of the zeros beside it.
const AWASH: f32 = 0.5;
/// At least this share of a coast is low, and less than this share of it is under water.
const COAST_SHARE: f32 = 0.25;
/// A coast is low under this height, m, plus this slope across one cell.
const LOW_COAST: (f32, f32) = (3.0, 0.05);
/// A file with more than this share of its data under water has a bed of its own, so its no-data is not sea.
const OWN_BED_SHARE: f32 = 0.02;

/// The steps to the neighbours that come earlier in a scan. With knights' moves, distances are within 3%.
const EARLIER: [IVec2; 8] =
    [ivec2(-1, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1), ivec2(-2, -1), ivec2(2, -1), ivec2(-1, -2), ivec2(1, -2)];

/// The samples that may stand for the sea.
pub(super) struct StoredSea {
    is_sea: Vec<bool>,
    /// Whether it is stored as 0, and not as no-data.
    pub is_zeros: bool,
    /// Its share of all the samples.
    pub share: f32,
}

impl Heightmap {
    /// The zeros that are joined to the edge or, if they are too few, the holes that are. Holes are filled by now.
    pub(super) fn stored_sea(&self) -> Option<StoredSea> {
        let is_zero = |index: usize| self.heights[index] == 0.0 && !self.is_hole(index);
        let is_awash = |index: usize| self.is_hole(index) && self.heights[index].abs() < AWASH;
        let least = LEAST_SHARE * self.heights.len() as f32;
        let find = |is_zeros: bool| {
            let is_mark = |index: usize| if is_zeros { is_zero(index) } else { self.is_hole(index) };
            if ((0..self.heights.len()).filter(|&index| is_mark(index)).count() as f32) < least {
                return None;
            }
            // Resampling leaves a fringe of samples below zero along a coast, which would close its straits.
            let is_fringe = |index: usize| self.heights[index] < 0.0 && self.around(index).any(is_mark);
            let is_sea = self.joined_to_edge(|at| is_mark(at) || (is_zeros && is_awash(at)) || is_fringe(at));
            let count = is_sea.iter().filter(|&&is_sea| is_sea).count() as f32;
            (count >= least).then(|| StoredSea { share: count / is_sea.len() as f32, is_sea, is_zeros })
        };
        find(true).or_else(|| find(false))
    }

    /// Tells a sea from the land of a bathymetric survey, and from the blank round a clipped map.
    pub(super) fn is_coast_of(&self, sea: &StoredSea) -> bool {
        let low_height = LOW_COAST.0 + LOW_COAST.1 * self.cell().max_element();
        let [mut data, mut under_water, mut coast, mut low_coast, mut drowned_coast] = [0_u64; 5];
        for (index, &height) in self.heights.iter().enumerate() {
            if !sea.is_sea[index] && !self.is_hole(index) {
                let is_coast = self.around(index).any(|next| sea.is_sea[next]);
                data += 1;
                under_water += u64::from(height < 0.0);
                coast += u64::from(is_coast);
                low_coast += u64::from(is_coast && height < low_height);
                drowned_coast += u64::from(is_coast && height < 0.0);
            }
        }
        let share = |part: u64, whole: u64| part as f32 / whole.max(1) as f32;
        let stands_for_sea = match sea.is_zeros {
            true => share(under_water, self.heights.len() as u64) < sea.share,
            false => share(under_water, data) < OWN_BED_SHARE && share(low_coast, coast) >= COAST_SHARE,
        };
        stands_for_sea && share(drowned_coast, coast) < COAST_SHARE
    }

    /// Lowers the sea's samples to a bed that leaves the coast at `slope`, and levels out towards the shelf's depth.
    pub(super) fn make_sea_bed(&mut self, sea: &StoredSea, slope: f32) {
        let distances = self.distances_from_land(&sea.is_sea);
        // The coast lies between the last sample of land and the first of the sea.
        let inshore = 0.5 * self.cell().min_element();
        for (index, distance) in distances.into_iter().enumerate().filter(|&(index, _)| sea.is_sea[index]) {
            let bed = SHELF_DEPTH * (-slope * (distance - inshore) / SHELF_DEPTH).exp_m1();
            self.heights[index] = if self.is_hole(index) { bed } else { bed.min(self.heights[index]) };
        }
        // Queries give no depth over a hole, but they do over this bed.
        self.is_guessed.iter_mut().zip(&sea.is_sea).for_each(|(is_guessed, is_sea)| *is_guessed &= !is_sea);
    }

    /// In metres, by two scans (Borgefors 1986). They are infinite if there is no land.
    fn distances_from_land(&self, is_sea: &[bool]) -> Vec<f32> {
        let mut distances: Vec<f32> = is_sea.iter().map(|&is_sea| if is_sea { f32::INFINITY } else { 0.0 }).collect();
        let lengths = EARLIER.map(|step| Vec2::length(step.as_vec2() * self.cell()));
        // Reversing the samples turns the grid half round, so the same scan serves both ways.
        for _ in 0..2 {
            for index in 0..distances.len() {
                if distances[index] > 0.0 {
                    let place = self.place_of(index);
                    let through = |(step, length)| Some(distances[self.index_of(place + step)?] + length);
                    let each = EARLIER.into_iter().zip(lengths).filter_map(through);
                    distances[index] = each.fold(distances[index], f32::min);
                }
            }
            distances.reverse();
        }
        distances
    }

    fn joined_to_edge(&self, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let [columns, rows] = self.samples().as_usizevec2().to_array();
        let ends_of_columns = (0..columns).flat_map(|x| [x, (rows - 1) * columns + x]);
        let ends_of_rows = (0..rows).flat_map(|z| [z * columns, (z + 1) * columns - 1]);
        let mut is_joined = vec![false; self.heights.len()];
        let mut join =
            |index: usize| !is_joined[index] && is_open(index) && !std::mem::replace(&mut is_joined[index], true);
        let mut front: VecDeque<usize> = ends_of_columns.chain(ends_of_rows).filter(|&index| join(index)).collect();
        while let Some(index) = front.pop_front() {
            front.extend(self.around(index).filter(|&next| join(next)));
        }
        is_joined
    }

    fn is_hole(&self, index: usize) -> bool {
        self.is_guessed.get(index) == Some(&true)
    }

    /// The eight neighbours of a sample, less any beyond the edge.
    fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        let place = self.place_of(index);
        EARLIER[..4].iter().flat_map(move |&step| [place + step, place - step]).filter_map(|at| self.index_of(at))
    }

    fn place_of(&self, index: usize) -> IVec2 {
        let (index, columns) = (index as i32, self.samples().x as i32);
        ivec2(index % columns, index / columns)
    }

    fn index_of(&self, place: IVec2) -> Option<usize> {
        let (place, samples) = (place.as_uvec2(), self.samples());
        place.cmplt(samples).all().then(|| (place.y * samples.x + place.x) as usize)
    }
}
