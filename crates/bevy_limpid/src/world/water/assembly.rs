//! Combines the latest bake with what has changed since, so that no water has to wait for the next bake.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashSet;
use bevy::math::DAffine3;
use bevy::prelude::*;
use limpid_core::internal::WaterMap;
use limpid_core::{Atlas, Body, Inland, NoWater, Waters};

use super::baker::{BakedEntities, Baker};
use super::flows::Flows;
use super::influence::Influences;
use super::inland::{InlandWaters, Known, is_same_form, seen_from_above};
use super::ocean::KnownOcean;
use super::sea::SharedSea;
use super::state::{Look, WaterState};
use super::timeline::Timeline;
use crate::WaterStats;

/// Moves a body to where its entity now is. It was baked as `baked`, with the transform `from`.
fn carried(body: Body, baked: &Inland, from: DAffine3, known: &Known) -> Body {
    let rise = match (baked, &*known.body) {
        (Inland::Lake { level: Some(then), .. }, Inland::Lake { level: Some(now), .. }) => now - then,
        (Inland::River(_), Inland::River(_)) => (known.place.translation.y - from.translation.y) as f32,
        _ => return body,
    };
    let mut body = Body { level: body.level + rise, ..body };
    if from != known.place {
        body.map_from_world = seen_from_above(from) * seen_from_above(known.place).inverse();
    }
    // A body with its own floor takes that floor down with it. Otherwise it would sink below the floor and be dry.
    if rise < 0.0 && (body.depth.is_some() || matches!(baked, Inland::River(_))) {
        body.water_map = body.water_map.map(|it| Arc::new(WaterMap { level: it.level + rise, ..WaterMap::clone(&it) }));
    }
    body
}

/// Gives the water map of each despawned body to a new body of the same form, as when a save is loaded.
fn inherit(entities: &mut BakedEntities, baked: &[Arc<Inland>], inland: &InlandWaters) {
    if entities.iter().all(|(entity, _)| inland.known.contains_key(entity)) {
        return;
    }
    let on_map: EntityHashSet = entities.iter().map(|(entity, _)| *entity).collect();
    let mut heirs: Vec<_> = inland.known.iter().filter(|(entity, _)| !on_map.contains(*entity)).collect();
    for (entry, body) in entities.iter_mut().zip(baked).filter(|((entity, _), _)| !inland.known.contains_key(entity)) {
        if let Some(index) = heirs.iter().position(|(_, heir)| is_same_form(&heir.body, body)) {
            let (entity, heir) = heirs.swap_remove(index);
            *entry = (*entity, heir.place);
        }
    }
}

/// The lakes that were baked as one, and have since moved apart. `now` gives each by its index in the plan.
fn parted_lakes<'a>(atlas: &Atlas, now: impl Fn(usize) -> Option<&'a Body>) -> Vec<usize> {
    let lakes =
        atlas.inland().enumerate().filter(|(index, _)| matches!(*atlas.plan().inland[*index], Inland::Lake { .. }));
    let pairs: Vec<[usize; 2]> = lakes.filter_map(|(guest, body)| Some([body.ok()?.hosts[1]? - 1, guest])).collect();
    let is_parted = |pair: &&[usize; 2]| match pair.map(&now) {
        [Some(a), Some(b)] => (a.level - b.level).abs() > 0.01 || !a.map_from_world.abs_diff_eq(b.map_from_world, 0.01),
        _ => true,
    };
    let hosts: Vec<usize> = pairs.iter().filter(is_parted).map(|[host, _]| *host).collect();
    pairs.into_iter().filter(|[host, _]| hosts.contains(host)).flatten().collect()
}

pub(super) fn assemble(
    (mut baker, mut state): (ResMut<Baker>, ResMut<WaterState>),
    (ocean, sea, timeline): (Res<KnownOcean>, Res<SharedSea>, Res<Timeline>),
    (inland, flows, influences, stats): (Res<InlandWaters>, Res<Flows>, Res<Influences>, Res<WaterStats>),
) {
    if !std::mem::take(&mut baker.has_changed) {
        return;
    }
    let _timer = stats.time();
    let Baker { baked, entities, surf, .. } = &mut *baker;
    let plan = baked.atlas.plan();
    inherit(entities, &plan.inland, &inland);

    let ocean = ocean.now.map(|ocean| {
        let on_map = baked.atlas.ocean().unwrap_or_else(|| Body::open_sea(ocean.level));
        let body = Body { level: ocean.level, density: ocean.density, surf: surf.change.clone(), ..on_map };
        (body, Look { entity: ocean.entity, optics: ocean.optics })
    });
    let placed = |(index, body): (usize, Result<Body, NoWater>)| {
        let (entity, place) = entities[index];
        let known = inland.known.get(&entity)?;
        let mut body = carried(body.ok()?, &plan.inland[index], place, known);
        if let Some(surface) = flows.surface(entity).filter(|_| body.is_flow) {
            body = surface.fill(body);
            // Its hosts are numbered as they were when it was last simulated.
            let can_host =
                |host: &usize| !matches!(plan.inland.get(host.wrapping_sub(1)).map(|it| &**it), Some(Inland::Flow(_)));
            body.hosts = body.hosts.map(|host| host.filter(can_host));
        }
        let body = Body { density: known.density, ..body.with_waves(&known.waves, timeline.weather.wind).ok()? };
        Some((body, Look { entity, optics: known.optics }))
    };
    let mut others: Vec<_> = baked.atlas.inland().enumerate().map(placed).collect();
    let parted = parted_lakes(&baked.atlas, |index| others[index].as_ref().map(|(body, _)| body));
    for (index, body) in baked.atlas.inland_apart().enumerate().filter(|(index, _)| parted.contains(index)) {
        others[index] = placed((index, body));
    }
    let (bodies, looks): (Vec<_>, Vec<_>) = std::iter::once(ocean).chain(others).map(Option::unzip).unzip();
    let shared = sea.sea.clone().filter(|_| bodies.iter().any(Option::is_some));
    state.set(shared.map(|sea| Waters::new(sea, plan.ground.clone(), bodies, influences.all.clone())), looks);
}
