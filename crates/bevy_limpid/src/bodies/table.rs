//! The bodies that one view sees, and their mesh.

use std::ops::Range;

use bevy::prelude::*;
use limpid_core::Body;
use limpid_core::internal::Trochoid;

use super::charts::Charts;
use super::row::GpuBody;
use crate::Tier;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater, Looks};
use crate::frame::standby::Standby;
use crate::gpu::pass::Charting;
use crate::ripples::LEVELS;
use crate::surface::Viewpoint;
use crate::surface::lod::{self, Patch, Shore};

/// The length of `bodies` on the mobile and VR tiers, in `frame/bindings.wgsl`.
const FORWARD_ROWS: usize = 32;
/// The rows that a body needs for itself and its two hosts.
const OWN_ROWS: usize = 3;

/// Bodies whose rows are bound together, and their patches. The desktop tier has only one batch.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    /// The place among the world's bodies of each row that is drawn. The first is the view's home.
    pub bodies: Vec<usize>,
    /// Whole patches are drawn in one call, and folded ones in another.
    pub patches: [Range<u32>; 2],
}

pub(crate) struct Table<'a> {
    water: &'a ExtractedWater,
    looks: Looks,
    tier: Tier,
    /// Each body's reach and clearance, m, by its place in the world.
    extents: Vec<(f32, f32)>,
    /// Likewise the rivers and lakes in view that join it, the most visible first.
    guests: Vec<Vec<usize>>,
    pub batches: Vec<Batch>,
    pub patches: Vec<Patch>,
    /// The share of the picture's rows, from the top, that no water reaches.
    pub dry_rows: f64,
}

impl<'a> Table<'a> {
    /// `None` if the view can see no water anywhere.
    pub fn new(
        water: &'a ExtractedWater,
        setting: &ExtractedCameraSetting,
        standby: &Standby,
        view: &Viewpoint,
        ripples: [f32; LEVELS],
    ) -> Option<Self> {
        let (home, tier) = (setting.immersion.reference, setting.quality.tier);
        let is_shown = |index: usize| {
            water.shown(index).is_some_and(|it| it.layers.intersects(&setting.layers))
                && (index == Body::OCEAN || standby.variant.charts == Charting::Full)
        };
        let (mut shown, mut shores, mut extents) = (Vec::new(), Vec::new(), Vec::new());
        for (index, body, _) in water.waters().bodies() {
            let reach = water.reach_of(index);
            let mut shore = Shore::new(body, reach, home.level, view.anchor);
            extents.resize(index, default());
            extents.push((reach, shore.clearance(view.mesh_centre) as f32));
            if is_shown(index) {
                shore.is_apart = body.hosts == [None; 2] && water.waters().guests(index).is_empty();
                shown.push(index);
                shores.push(shore);
            }
        }
        let patches = lod::select(view, &water.relief(ripples), &shores, setting.quality.mesh_detail);
        let mut seen: Vec<&[Patch]> = patches.chunk_by(|a, b| a.body == b.body).collect();
        seen.sort_by_cached_key(|own| std::cmp::Reverse(solid_angle(own, view).to_bits()));
        // The home has a row whether it is in view or not.
        if seen.len() >= tier.most_bodies() {
            warn_once!("A view draws {} bodies of water. The smallest in the picture are left out", tier.most_bodies());
            seen.truncate(tier.most_bodies() - 1);
        }
        let seen: Vec<(usize, &[Patch])> = seen.into_iter().map(|own| (shown[own[0].body as usize], own)).collect();

        let dry_rows = if shores.iter().all(|it| it.is_below(view.eye)) { view.rows_above_horizon() } else { 0.0 };
        let (looks, guests) = (standby.looks, vec![Vec::new(); extents.len()]);
        let mut table = Self { water, looks, tier, extents, guests, batches: vec![], patches: vec![], dry_rows };
        // The first of some adjoining lakes covers them all, so one that is hidden must still keep it out.
        let is_still = |body: &Body| body.water_map.as_ref().is_some_and(|chart| chart.widest_cell.is_infinite());
        let hidden = water.waters().bodies().filter(|&(index, body, _)| is_still(body) && !is_shown(index));
        table.find_guests(seen.iter().map(|(body, _)| *body).chain(hidden.map(|(index, ..)| index)));
        table.fill_batches(home.body, &seen);
        (!shown.is_empty()).then_some(table)
    }

    fn find_guests(&mut self, seen: impl Iterator<Item = usize>) {
        // A batch must hold the home and any other body, each with its hosts and guests.
        let most = if self.tier.is_forward() { FORWARD_ROWS / 2 - OWN_ROWS } else { usize::MAX };
        for guest in seen {
            for host in self.water.waters().body(guest).into_iter().flat_map(|body| body.hosts).flatten() {
                match self.guests.get_mut(host).filter(|guests| guests.len() < most) {
                    Some(guests) => guests.push(guest),
                    None => warn_once!(
                        "This tier joins {most} others in a view to one body of water. The smallest overlap it instead"
                    ),
                }
            }
        }
    }

    fn fill_batches(&mut self, home: usize, mut seen: &[(usize, &[Patch])]) {
        let most_rows = if self.tier.is_forward() { FORWARD_ROWS } else { usize::MAX };
        let rows_of = |body: usize| OWN_ROWS + self.guests.get(body).map_or(0, Vec::len);
        while self.batches.is_empty() || !seen.is_empty() {
            let (mut bodies, mut rows, first) = (vec![home], rows_of(home), self.patches.len());
            while let [(body, patches), rest @ ..] = seen
                && (*body == home || rows + rows_of(*body) <= most_rows)
            {
                if *body != home {
                    rows += rows_of(*body);
                    bodies.push(*body);
                }
                let row = if *body == home { 0 } else { bodies.len() as u32 - 1 };
                self.patches.extend(patches.iter().map(|patch| Patch { body: row, ..*patch }));
                seen = rest;
            }
            let own = &mut self.patches[first..];
            own.sort_by_key(Patch::is_folded);
            let [first, folded, end] = [0, own.partition_point(|it| !it.is_folded()), own.len()].map(|it| first + it);
            self.batches.push(Batch { bodies, patches: [first as u32..folded as u32, folded as u32..end as u32] });
        }
    }

    fn bodies(&self) -> impl Iterator<Item = usize> {
        self.batches.iter().flat_map(|batch| batch.bodies.iter().copied())
    }

    /// Whether any body in view is stylised, or any is not.
    pub fn has_look(&self, is_stylized: bool) -> bool {
        self.bodies().any(|body| self.looks.style_of(self.water.shown(body)).is_some() == is_stylized)
    }

    /// No water in view rises or falls farther than this, m.
    pub fn reach(&self) -> f32 {
        self.bodies().filter_map(|index| self.extents.get(index)).fold(0.0, |most, (reach, _)| reach.max(most))
    }

    /// Each batch's rows, and the Gerstner waves that they refer to. `level` is the home's.
    ///
    /// The batch's own bodies come first, then their hosts, and then each one's guests in a run.
    pub fn rows(&self, charts: &Charts, view: &Viewpoint, level: f32) -> (Vec<Vec<GpuBody>>, Vec<Trochoid>) {
        let (water, mut trochoids) = (self.water, Vec::new());
        let mut made: Vec<Option<GpuBody>> = vec![None; self.extents.len()];
        let mut row_of = |index: usize| {
            let Some((body, made)) = water.waters().body(index).zip(made.get_mut(index)) else { return default() };
            let make = || {
                let waves = if body.is_ocean { &water.trochoids } else { &body.trochoids };
                let (first, room) = (trochoids.len(), self.tier.most_gerstner_waves() - trochoids.len());
                if waves.len() > room {
                    let most = self.tier.most_gerstner_waves();
                    warn_once!("This tier draws {most} Gerstner waves in a view. The smallest bodies lose theirs");
                }
                trochoids.extend(waves.iter().take(room));
                let mut row = GpuBody::new(water, (index, body), &self.looks, charts, view.anchor);
                (row.level, row.clearance) = (body.level - level, self.extents[index].1);
                row.trochoids = uvec2(first as u32, trochoids.len() as u32);
                row.amplitudes = Trochoid::amplitudes(waves);
                row
            };
            made.get_or_insert_with(make).clone()
        };
        let batches = self.batches.iter().map(|batch| {
            let mut bodies = batch.bodies.clone();
            let mut rows: Vec<GpuBody> = bodies.iter().map(|&body| row_of(body)).collect();
            for (row, &body) in batch.bodies.iter().enumerate() {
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
            for (row, &body) in batch.bodies.iter().enumerate() {
                let first = rows.len() as u32;
                rows.extend(self.guests.get(body).into_iter().flatten().map(|&guest| row_of(guest)));
                rows[row].guests = uvec2(first, rows.len() as u32);
            }
            rows
        });
        (batches.collect(), trochoids)
    }
}

/// About how much of the view some patches fill, sr, if they were seen face on.
fn solid_angle(patches: &[Patch], view: &Viewpoint) -> f32 {
    let eye = view.mesh_centre.as_vec3();
    let each = patches.iter().map(|patch| {
        let side = patch.cell * f32::from(lod::PATCH_CELLS);
        let offset = Vec2::from(patch.corner) + side / 2.0 - eye.xz();
        side * side / (offset.length_squared() + eye.y * eye.y + side * side)
    });
    each.sum()
}
