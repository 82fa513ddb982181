//! The bodies that one view sees, and their mesh.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use limpid_core::Body;
use limpid_core::waves::Trochoid;

use super::charts::{Charts, GpuSheet};
use crate::Tier;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater, Shown};
use crate::look::{GpuOverrides, GpuStyle};
use crate::ripples::LEVELS;
use crate::surface::Viewpoint;
use crate::surface::lod::{self, Patch, Shore};

/// See `Body` in `records.wgsl`.
#[derive(ShaderType, Clone, Default)]
pub(crate) struct GpuBody {
    floor: GpuSheet,
    field: GpuSheet,
    turn: Vec4,
    absorption: Vec3,
    level: f32,
    scattering: Vec3,
    rise: f32,
    backscattering: Vec3,
    clearance: f32,
    trochoids: UVec2,
    amplitudes: Vec2,
    hosts: IVec2,
    guests: UVec2,
    is_ocean: u32,
    longest_fetch: f32,
    overrides: GpuOverrides,
    style: GpuStyle,
}

/// The view's home is the first row.
pub(crate) struct Table<'a> {
    water: &'a ExtractedWater,
    /// Each row's place among the world's bodies, and back again.
    bodies: Vec<usize>,
    rows: Vec<Option<u32>>,
    /// Each body's reach and clearance, m, by its place in the world.
    extents: Vec<(f32, f32)>,
    pub patches: Vec<Patch>,
    /// The share of the picture's rows, from the top, that no water reaches.
    pub dry_rows: f64,
}

impl<'a> Table<'a> {
    /// `None` if the view can see no water anywhere.
    pub fn new(
        water: &'a ExtractedWater,
        setting: &ExtractedCameraSetting,
        view: &Viewpoint,
        ripples: [f32; LEVELS],
    ) -> Option<Self> {
        let home = setting.immersion.home;
        let is_shown = |index: usize| water.shown(index).is_some_and(|it| it.layers.intersects(&setting.layers));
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
        let mut patches = lod::select(view, &water.relief(ripples), &shores, setting.quality.mesh_detail);
        if setting.quality.tier.is_forward() && shown.len() > setting.quality.tier.most_bodies() {
            keep_nearest_bodies(&mut patches, view.mesh_centre.xz().as_vec2());
        }

        let dry_rows = if shores.iter().all(|it| it.is_below(view.eye)) { view.rows_above_horizon() } else { 0.0 };
        let mut table = Self { water, bodies: Vec::new(), rows: Vec::new(), extents, patches: Vec::new(), dry_rows };
        table.row_of(home.body);
        patches.retain_mut(|patch| {
            patch.body = table.row_of(shown[patch.body as usize]);
            (patch.body as usize) < Tier::Desktop.most_bodies()
        });
        // Whole patches are drawn in one call, and folded ones in another.
        patches.sort_by_key(Patch::is_folded);
        table.patches = patches;
        (!shown.is_empty()).then_some(table)
    }

    fn row_of(&mut self, body: usize) -> u32 {
        self.rows.resize(self.rows.len().max(body + 1), None);
        *self.rows[body].get_or_insert_with(|| {
            self.bodies.push(body);
            self.bodies.len() as u32 - 1
        })
    }

    /// Whether any body in view is stylised, or any is not.
    pub fn has_look(&self, is_stylized: bool) -> bool {
        self.bodies.iter().any(|&body| self.water.shown(body).is_some_and(|it| it.stylized.is_some()) == is_stylized)
    }

    pub fn body_count(&self) -> u32 {
        self.bodies.len() as u32
    }

    /// No water in view rises or falls farther than this, m.
    pub fn reach(&self) -> f32 {
        self.bodies.iter().filter_map(|&index| self.extents.get(index)).fold(0.0, |most, (reach, _)| reach.max(most))
    }

    /// The rows, and the Gerstner waves that they refer to. `level` is the home's.
    pub fn rows(mut self, charts: &Charts, view: &Viewpoint, level: f32) -> (Vec<GpuBody>, Vec<Trochoid>) {
        let (water, mut trochoids) = (self.water, Vec::new());
        let mut rows: Vec<GpuBody> = Vec::with_capacity(self.bodies.len());
        // Hosts join the list as it is walked.
        while let Some(&index) = self.bodies.get(rows.len()) {
            let Some(body) = water.waters().body(index) else {
                rows.push(default());
                continue;
            };
            let (waves, optics) =
                (if body.is_ocean { &water.trochoids } else { &body.trochoids }, water.optics_of(index));
            let style = |it: &Shown| Some(GpuStyle::new(&it.stylized?, it.pattern_layer, view.anchor, water.seconds));
            let overrides = water.shown(index).map_or_else(default, |it| it.overrides);
            let row = GpuBody {
                overrides: GpuOverrides::new(&overrides, &water.air.conditions),
                style: water.shown(index).and_then(style).unwrap_or_default(),
                absorption: optics.absorption,
                scattering: optics.scattering,
                backscattering: optics.backscattering(),
                level: body.level - level,
                clearance: self.extents[index].1,
                trochoids: uvec2(0, waves.len() as u32) + trochoids.len() as u32,
                amplitudes: Trochoid::amplitudes(waves),
                hosts: body.hosts.map(|host| host.map_or(-1, |host| self.row_of(host) as i32)).into(),
                ..charted(body, charts, view.anchor)
            };
            trochoids.extend_from_slice(waves);
            rows.push(row);
        }
        for (row, &index) in self.bodies.iter().enumerate().filter(|(_, index)| water.waters().body(**index).is_some())
        {
            let first = rows.len() as u32;
            let guests = water.waters().guests(index).iter().filter_map(|&guest| *self.rows.get(guest)?);
            let guests: Vec<GpuBody> = guests.map(|guest| rows[guest as usize].clone()).collect();
            rows.extend(guests);
            rows[row].guests = uvec2(first, rows.len() as u32);
        }
        (rows, trochoids)
    }
}

fn keep_nearest_bodies(patches: &mut Vec<Patch>, eye: Vec2) {
    let gap = |patch: &Patch| eye.distance(patch.corner.into()).to_bits();
    let bodies =
        patches.chunk_by(|a, b| a.body == b.body).filter_map(|own| Some((own.iter().map(gap).min()?, own[0].body)));
    let mut bodies: Vec<(u32, u32)> = bodies.collect();
    bodies.sort_unstable();
    bodies.truncate(Tier::Mobile.most_bodies());
    patches.retain(|patch| bodies.iter().any(|(_, body)| *body == patch.body));
}

fn charted(body: &Body, charts: &Charts, anchor: DVec2) -> GpuBody {
    let row =
        GpuBody { is_ocean: body.is_ocean.into(), longest_fetch: body.longest_fetch.max(1.0).log2(), ..default() };
    let Some(chart) = &body.chart else { return row };
    let anchor = body.chart_from_world.transform_point2(anchor);
    GpuBody {
        floor: charts.sheet(&chart.floor, anchor),
        field: charts.sheet(&chart.field, anchor),
        turn: body.chart_from_world.matrix2.as_mat2().to_cols_array().into(),
        rise: body.level - chart.level,
        ..row
    }
}
