//! The surface under each thing, from as few queries as its size allows.

use bevy::math::{DAffine3, DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::floating::DryPlace;
use limpid_core::internal::Cell;
use limpid_core::{Moment, SurfacePoint};

use super::Footprint;
use super::footprint::{Plane, Wetting};

/// A thing with a smaller radius, m, follows the waves that queries know of, and needs one query.
const SMALL: f32 = 0.8;
/// A thing this far above the crests, m, could still reach them by the next frame.
const APPROACH: f32 = 6.0;

/// The surface under each thing, which is given as its parts' cells and transforms. `None` if it has no water near it.
pub(super) fn planes_under<'a>(
    things: impl Iterator<Item = (&'a [&'a [Cell]], &'a [DAffine3])>,
    water: &Moment,
) -> Vec<Option<Plane>> {
    let (mut spots, mut points) = (Vec::new(), Vec::new());
    for (parts, places) in things {
        let near = spots_of(parts, places, water);
        if let Some((own, top, body)) = &near {
            points.extend(own.iter().map(|spot| (DVec3::new(spot.x, *top, spot.y), *body)));
        }
        spots.push(near.map_or_else(Vec::new, |(own, ..)| own));
    }
    let samples = water.samples_for(&points);
    let mut rest = samples.as_slice();
    let plane = |spots: &Vec<DVec2>| fitted(spots, rest.split_off(..spots.len())?);
    spots.iter().map(plane).collect()
}

/// Whether the water that a thing would displace, or else the surface under it, is in one of these dry places.
pub(super) fn is_kept_dry(parts: &[&[Cell]], places: &[DAffine3], water: &Plane, dry_places: &[DryPlace]) -> bool {
    let Some(lowest) = (!dry_places.is_empty()).then(|| lowest_part(parts, places, water)).flatten() else {
        return false;
    };
    let (centre, over_surface) = (lowest.footprint.centre, lowest.bottom.midpoint(lowest.top.min(0.0)).min(0.0));
    let point = DVec3::new(centre.x, water.height_at(centre) + f64::from(over_surface), centre.y);
    dry_places.iter().any(|place| place.contains(point))
}

fn lowest_part(parts: &[&[Cell]], places: &[DAffine3], water: &Plane) -> Option<Wetting> {
    let wettings = parts.iter().zip(places).map(|(cells, place)| Wetting::of(cells, *place, water));
    wettings.min_by(|a, b| a.bottom.total_cmp(&b.bottom))
}

/// Where to query under a thing, the height of its top, and the body that it is nearest to, with that one's level.
fn spots_of(parts: &[&[Cell]], places: &[DAffine3], water: &Moment) -> Option<(Vec<DVec2>, f64, (usize, f32))> {
    // Against a surface far below, the footprint is that of the whole.
    let below = Plane { point: places.first()?.translation - DVec3::Y * 1e3, slope: Vec2::ZERO, velocity: Vec3::ZERO };
    let lowest = lowest_part(parts, places, &below)?;
    let Footprint { centre, axis, radii, .. } = lowest.footprint;
    let at_height = |height: f32| DVec3::new(centre.x, below.point.y + f64::from(height), centre.y);
    let (top, bottom) = (at_height(lowest.top), below.point.y as f32 + lowest.bottom);
    // A tall hull's top can be nearer to a lake overhead than to the sea that its keel is in.
    let body = water.body_at(at_height(lowest.bottom)).or_else(|| water.body_at(top));
    let body = body.filter(|&(body, level)| bottom <= level + water.reach(body) + APPROACH)?;
    let (along, across) = ((0.6 * radii.x * axis).as_dvec2(), (0.6 * radii.y * axis.perp()).as_dvec2());
    let spots = if radii.x < SMALL {
        vec![centre]
    } else {
        vec![centre + along, centre - along, centre + across, centre - across]
    };
    Some((spots, top.y, body))
}

/// Fits a plane to the samples. There is either one spot, or two opposite pairs at right angles.
fn fitted(spots: &[DVec2], samples: &[Option<SurfacePoint>]) -> Option<Plane> {
    let wet: Vec<SurfacePoint> = samples.iter().flatten().copied().collect();
    let (first, count) = (wet.first()?, wet.len() as f32);
    let centre = spots.iter().sum::<DVec2>() / spots.len() as f64;
    let slope = match wet.len() {
        4 => {
            let along = |pair: usize| {
                let step = (spots[pair] - spots[pair + 1]).as_vec2();
                step * (wet[pair].height - wet[pair + 1].height) / step.length_squared().max(1e-6)
            };
            along(0) + along(2)
        }
        _ if spots.len() == 1 => (-first.normal.xz() / first.normal.y).clamp_length_max(1.0),
        _ => Vec2::ZERO,
    };
    let height = wet.iter().map(|it| it.height).sum::<f32>() / count;
    let velocity = wet.iter().map(|it| it.velocity).sum::<Vec3>() / count;
    Some(Plane { point: DVec3::new(centre.x, height.into(), centre.y), slope, velocity })
}
