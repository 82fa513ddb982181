//! Chooses a view's patches, and so finds the bodies that it sees.

use bevy::prelude::*;
use limpid_core::internal::Trochoid;

use super::lod::{self, Extent, Patch, Unevenness};
use super::shared::PATCH_CELLS;
use super::{Batch, SurfaceMesh};
use crate::fields::bodies::BodyTable;
use crate::fields::ripples::RippleHeights;
use crate::view::{ExtractedWater, LookKinds, Viewpoint, WaterView};

pub(super) fn select(
    water: If<Res<ExtractedWater>>,
    mut views: Query<(&mut WaterView, &mut RippleHeights, &mut SurfaceMesh, &mut BodyTable)>,
) {
    for (mut view, mut ripples, mut mesh, mut table) in &mut views {
        let (viewpoint, quality) = (&view.camera.viewpoint, &view.setting.quality);
        let (mut shown, mut extents, mut clearances) = (Vec::<usize>::new(), Vec::<Extent>::new(), Vec::<f32>::new());
        for (index, body, _) in water.waters().bodies() {
            let mut extent = Extent::new(body, water.reach_of(index), view.reference().level, viewpoint.anchor);
            clearances.resize(index, 0.0);
            clearances.push(extent.clearance(viewpoint.mesh_centre) as f32);
            if view.shows(index, &water) {
                extent.is_apart = body.hosts == [None; 2] && water.waters().guests(index).is_empty();
                shown.push(index);
                extents.push(extent);
            }
        }
        let waves = unevenness(&water, std::mem::take(&mut *ripples));
        let patches = lod::select(viewpoint, &waves, &extents, quality.mesh_detail);
        let mut seen: Vec<&[Patch]> = patches.chunk_by(|a, b| a.body == b.body).collect();
        seen.sort_by_cached_key(|own| std::cmp::Reverse(solid_angle(own, viewpoint).to_bits()));
        let mut bodies: Vec<usize> = seen.iter().map(|own| shown[own[0].body as usize]).collect();
        // The reference body has a row whether it is on screen or not.
        let is_stylized = |body: &usize| view.looks.style_of(water.shown(*body)).is_some();
        let styles = || bodies.iter().map(is_stylized).chain([is_stylized(&view.reference().body)]);
        let looks = LookKinds { physical: styles().any(|it| !it), stylized: styles().any(|it| it) };
        for (body, extent) in shown.iter().zip(&extents).filter(|_| view.found.needs_bodies_within > 0.0) {
            if extent.distance(viewpoint.eye) < view.found.needs_bodies_within && !bodies.contains(body) {
                bodies.push(*body);
            }
        }
        let most = quality.tier.most_bodies();
        if bodies.len() >= most {
            warn_once!("A view draws {most} bodies of water. The smallest on screen are left out");
            bodies.truncate(most - 1);
        }

        let places;
        (*table, places) = BodyTable::new(&water, &view, &bodies, clearances);
        mesh.fill(table.batches.len(), seen.into_iter().zip(places));
        let is_above_all = extents.iter().all(|it| it.is_below(viewpoint.eye));
        let dry_share = if is_above_all { viewpoint.rows_above_horizon() } else { 0.0 };
        mesh.dry_rows = (dry_share * f64::from(view.camera.viewport.w)) as u32;
        view.found.has_work |= !patches.is_empty();
        (view.found.has_bodies, view.found.looks) = (!shown.is_empty(), looks);
    }
}

impl SurfaceMesh {
    /// Takes each body's patches, with the batch and the row of that body. The batches must be in order.
    fn fill<'a>(&mut self, batches: usize, bodies: impl Iterator<Item = (&'a [Patch], (usize, u32))>) {
        let mut bodies = bodies.peekable();
        self.patches.clear();
        self.batches.clear();
        for batch in 0..batches {
            let first = self.patches.len();
            while let Some((patches, (_, body))) = bodies.next_if(|(_, (own, _))| *own == batch) {
                self.patches.extend(patches.iter().map(|patch| Patch { body, ..*patch }));
            }
            let own = &mut self.patches[first..];
            own.sort_by_key(Patch::is_folded);
            let [first, folded, end] =
                [0, own.partition_point(|it| !it.is_folded()), own.len()].map(|it| (first + it) as u32);
            self.batches.push(Batch { whole: first..folded, folded: folded..end });
        }
    }
}

/// The roughest of the water, which every body's mesh is made for: a river's must meet its host's.
fn unevenness(water: &ExtractedWater, RippleHeights(ripples): RippleHeights) -> Unevenness<'_> {
    let bodies = || water.waters().bodies().map(|(_, body, _)| body);
    let steepness = |waves: &[Trochoid]| waves.iter().map(|it| it.amplitude * it.wave_vector.length()).sum::<f64>();
    let steepest = bodies()
        .map(|body| &body.trochoids)
        .chain([&water.trochoids])
        .max_by(|a, b| steepness(a).total_cmp(&steepness(b)));
    let running = bodies().filter_map(|body| body.water_map.as_ref()).filter(|map| map.running.is_some());
    Unevenness {
        ripples,
        statistics: &water.statistics,
        gains: bodies()
            .map(|body| water.moment.greatest_gains(body))
            .fold(default(), |a, b| (a.0.max(b.0), a.1.max(b.1))),
        trochoids: steepest.map_or(&[], Vec::as_slice),
        surf_variance: water.surf_variance(),
        running_cell: running.map(|map| map.floor.grid().cell).reduce(f64::min),
    }
}

/// About how much of the view some patches fill, sr, if they were seen face on.
fn solid_angle(patches: &[Patch], view: &Viewpoint) -> f32 {
    let eye = view.mesh_centre.as_vec3();
    let each = patches.iter().map(|patch| {
        let side = patch.cell * PATCH_CELLS as f32;
        let offset = Vec2::from(patch.corner) + side / 2.0 - eye.xz();
        side * side / (offset.length_squared() + eye.y * eye.y + side * side)
    });
    each.sum()
}
