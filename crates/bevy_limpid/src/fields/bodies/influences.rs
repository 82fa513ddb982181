//! The influences that a view sees, as its shaders read them. See `influence.wgsl`.

use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;
use limpid_core::{Influence, Painting};

use super::shared::{BIN_OCTAVES, InfluenceRow, NEAREST_BIN};
use crate::fields::lists::shared::MOST_BINNED;
use crate::fields::lists::{binned, keep_most_visible, rows_of};
use crate::fields::water_maps::MapStore;
use crate::view::{ExtractedWater, Viewpoint};

impl InfluenceRow {
    fn new(influence: &Influence, maps: &MapStore, anchor: DVec3) -> Self {
        let place = |map: Option<&Painting>| {
            map.map_or(UVec2::ZERO, |map| uvec2(map.size().x | map.size().y << 16, maps.start_of(map.texels())))
        };
        let (flow_map, flow_speed) = influence.flow_map.as_ref().map(|(map, speed)| (map, *speed)).unzip();
        let steers = f32::from(influence.flow.is_some() || flow_map.is_some());
        let ([x, z], map, flow_map) = (influence.axes(), place(influence.map.as_ref()), place(flow_map));
        Self {
            box_from_anchor: rows_of(influence.box_from_world * DAffine3::from_translation(anchor)),
            effects: vec4(influence.is_round.into(), influence.feather.max(1e-4), influence.calm, influence.foam),
            flow: influence.flow.unwrap_or_default().extend(steers).extend(flow_speed.unwrap_or(0.0)),
            axes: vec4(x.x, x.y, z.x, z.y),
            maps: uvec4(map.x, map.y, flow_map.x, flow_map.y),
        }
    }
}

pub(super) struct SeenInfluences {
    pub count: u32,
    /// Their list, binned by where they are round the eye.
    pub words: Vec<u32>,
}

impl SeenInfluences {
    /// `level` is the reference body's still level.
    pub fn new(water: &ExtractedWater, maps: &MapStore, view: &Viewpoint, level: f32) -> Self {
        let anchor = DVec3::new(view.anchor.x, level.into(), view.anchor.y);
        // Pair each influence with its upright bounding box: the centre, from the eye, and the half size.
        let bounded = water.waters().influences().iter().map(|it| {
            let world_from_box = it.box_from_world.inverse();
            (it, world_from_box.translation - anchor - view.eye, world_from_box.matrix3.abs() * DVec3::splat(0.5))
        });
        let mut all: Vec<(&Influence, DVec3, DVec3)> = bounded.collect();
        let planes = view.planes();
        let is_in_view = |centre: DVec3, half: DVec3| {
            planes.iter().all(|plane| plane.dot(centre.extend(1.0)) + plane.xyz().abs().dot(half) >= 0.0)
        };
        // Those out of view count too while there is room, as their currents carry ripples.
        let visibility = |&(_, centre, half): &(&Influence, DVec3, DVec3)| {
            let angle = half.xz().length().atan2(centre.length()) as f32;
            if is_in_view(centre, half) { angle } else { angle - std::f32::consts::PI }
        };
        let in_view = || all.iter().filter(|(_, centre, half)| is_in_view(*centre, *half)).count();
        if all.len() > MOST_BINNED && in_view() > MOST_BINNED {
            warn_once!("A view draws {MOST_BINNED} influences. The smallest on screen are left out");
        }
        keep_most_visible(&mut all, visibility);
        let rows = all.iter().map(|&(influence, centre, half)| {
            let [min, max] = [centre - half, centre + half].map(|corner| in_bins(corner.xz().as_vec2()));
            (InfluenceRow::new(influence, maps, anchor), Rect { min, max })
        });
        Self { count: all.len() as u32, words: if all.is_empty() { Vec::new() } else { binned(rows) } }
    }
}

/// Bins widen with distance, from 2 m at the eye to 4 km away. The twin of `in_bins` in `influence.wgsl`.
fn in_bins(from_eye: Vec2) -> Vec2 {
    from_eye.map(|along| 0.5 + along.signum() * (1.0 + along.abs() / NEAREST_BIN).log2() / (2.0 * BIN_OCTAVES))
}
