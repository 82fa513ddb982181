//! The bodies that one view sees, in batches of rows.

use bevy::prelude::*;
use limpid_core::Body;

use super::row::Sources;
use super::shared::{self, MOBILE_BODIES};
use crate::view::{ExtractedWater, WaterView};

/// The rows that a body needs for itself and its two hosts.
const OWN_ROWS: usize = 3;

/// The bodies in one view. `surface/mesh/select.rs` fills it in, since choosing the mesh finds which are visible.
#[derive(Component, Default)]
pub(crate) struct BodyTable {
    /// For each batch of rows that are bound together, the index in the world of each body that is drawn.
    /// The first is the reference body. With compute there is only one batch.
    pub batches: Vec<Vec<usize>>,
    /// Each body's clearance, m, by its index in the world.
    clearances: Vec<f32>,
    /// Each body's guests, by the same index: the rivers and lakes in view that join it, the most visible first.
    guests: Vec<Vec<usize>>,
}

impl BodyTable {
    /// `seen` lists bodies, the most visible first. Returns the table, and the batch and the row of each of those.
    pub fn new(
        water: &ExtractedWater,
        view: &WaterView,
        seen: &[usize],
        clearances: Vec<f32>,
    ) -> (Self, Vec<(usize, u32)>) {
        let most_rows = if view.variant.has_compute { usize::MAX } else { MOBILE_BODIES };
        let mut table = Self { batches: Vec::new(), guests: vec![Vec::new(); clearances.len()], clearances };
        // Of several adjoining lakes, the first one's map covers them all. So even a hidden lake must mask it out.
        let is_still = |body: &Body| body.water_map.as_ref().is_some_and(|map| map.widest_cell.is_infinite());
        let hidden = water.waters().bodies().filter(|&(index, body, _)| is_still(body) && !view.shows(index, water));
        table.find_guests(water, seen.iter().copied().chain(hidden.map(|(index, ..)| index)), most_rows);
        let places = table.fill_batches(view.reference().body, seen, most_rows);
        (table, places)
    }

    fn find_guests(&mut self, water: &ExtractedWater, seen: impl Iterator<Item = usize>, most_rows: usize) {
        // A batch must hold the reference body and any other, each with its hosts and guests.
        let most = most_rows / 2 - OWN_ROWS;
        for guest in seen {
            for host in water.waters().body(guest).into_iter().flat_map(|body| body.hosts).flatten() {
                match self.guests.get_mut(host).filter(|guests| guests.len() < most) {
                    Some(guests) => guests.push(guest),
                    None => warn_once!(
                        "This tier joins {most} others in a view to one body of water. The smallest overlap it instead"
                    ),
                }
            }
        }
    }

    fn fill_batches(&mut self, reference: usize, seen: &[usize], most_rows: usize) -> Vec<(usize, u32)> {
        let rows_of = |body: usize| OWN_ROWS + self.guests.get(body).map_or(0, Vec::len);
        let (mut batch, mut rows) = (vec![reference], rows_of(reference));
        let place = |&body: &usize| {
            if body == reference {
                return (self.batches.len(), 0);
            }
            if rows + rows_of(body) > most_rows {
                self.batches.push(std::mem::replace(&mut batch, vec![reference]));
                rows = rows_of(reference);
            }
            rows += rows_of(body);
            batch.push(body);
            (self.batches.len(), batch.len() as u32 - 1)
        };
        let places: Vec<(usize, u32)> = seen.iter().map(place).collect();
        self.batches.push(batch);
        places
    }

    /// The index in the world of each body that has a row.
    pub fn bodies(&self) -> impl Iterator<Item = usize> {
        self.batches.iter().flatten().copied()
    }

    /// The batch and the row of a body.
    pub fn find(&self, body: usize) -> Option<(usize, usize)> {
        let mut batches = self.batches.iter().enumerate();
        batches.find_map(|(batch, bodies)| Some((batch, bodies.iter().position(|&it| it == body)?)))
    }

    /// Each batch's rows, and the Gerstner waves that they refer to.
    ///
    /// The batch's own bodies come first, then their hosts, and then each one's guests in a run.
    pub(super) fn rows(&self, sources: &Sources) -> (Vec<Vec<shared::Body>>, Vec<shared::Trochoid>) {
        let (water, most) = (sources.water, sources.view.setting.quality.tier.most_gerstner_waves());
        let mut trochoids: Vec<shared::Trochoid> = Vec::new();
        let mut made: Vec<Option<shared::Body>> = vec![None; self.clearances.len()];
        let mut row_of = |index: usize| {
            let Some((body, made)) = water.waters().body(index).zip(made.get_mut(index)) else { return default() };
            let make = || {
                let waves = if body.is_ocean { &water.trochoids } else { &body.trochoids };
                let (first, room) = (trochoids.len(), most - trochoids.len());
                if waves.len() > room {
                    warn_once!("This tier draws {most} Gerstner waves in a view. The smallest bodies lose theirs");
                }
                trochoids.extend(waves.iter().take(room).map(|wave| sources.trochoid(wave)));
                let mut row = sources.row(index, body);
                row.clearance = self.clearances[index];
                row.trochoids = uvec2(first as u32, trochoids.len() as u32);
                row.amplitudes = limpid_core::internal::Trochoid::amplitudes(waves);
                row
            };
            *made.get_or_insert_with(make)
        };
        let batches = self.batches.iter().map(|batch| {
            let mut bodies = batch.clone();
            let mut rows: Vec<shared::Body> = bodies.iter().map(|&body| row_of(body)).collect();
            for (row, &body) in batch.iter().enumerate() {
                let hosts = water.waters().body(body).map_or([None; 2], |body| body.hosts);
                let mut place_of = |host: usize| {
                    bodies.iter().position(|&it| it == host).unwrap_or_else(|| {
                        bodies.push(host);
                        rows.push(row_of(host));
                        bodies.len() - 1
                    })
                };
                let hosts = hosts.map(|host| host.map_or(-1, |host| place_of(host) as i32));
                rows[row].hosts = hosts.into();
            }
            for (row, &body) in batch.iter().enumerate() {
                let first = rows.len() as u32;
                rows.extend(self.guests.get(body).into_iter().flatten().map(|&guest| row_of(guest)));
                rows[row].guests = uvec2(first, rows.len() as u32);
            }
            rows
        });
        (batches.collect(), trochoids)
    }
}
