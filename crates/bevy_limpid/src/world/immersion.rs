//! Whether each camera is in the air or in the water.

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{Body, Moment};

use super::space::WaterSpace;
use super::water::{DryPlaces, WaterState};
use crate::world::background;
use crate::world::touch::Disturbances;
use crate::{WaterClock, WaterStats};

/// On each 3D camera whose eye is in the water.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
#[type_path = "bevy_limpid::water::immersion"]
pub struct Underwater;

/// Triggered on a camera as its eye goes into the water or comes out.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraCrossedSurface {
    /// The camera.
    pub entity: Entity,
    /// Whether it went in.
    pub is_underwater: bool,
}

/// Which side of the surface a camera's near plane is on, ignoring dry places. The WGSL has the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Air = 0,
    /// Near enough to the surface that it may be on both.
    Waterline = 1,
    Water = 2,
}

/// The body that a camera is in, or else the nearest. The view measures heights from its still level.
#[derive(Clone, Copy, Default)]
pub(crate) struct ReferenceBody {
    pub body: usize,
    /// Its still level near the camera, m.
    pub level: f32,
    /// See [`Moment::reach`].
    pub reach: f32,
}

impl ReferenceBody {
    /// A camera over land counts as this far from the ocean, m, since the ocean's map does not hold the distance to its
    /// coast.
    const INLAND: f64 = 200.0;

    pub fn of(eye: DVec3, water: &Moment) -> Option<Self> {
        let over = water.body_at(eye);
        let pieces =
            water.waters().bodies().flat_map(|(index, body, _)| body.pieces().map(move |piece| (index, piece)));
        let others = pieces.map(|(index, (region, levels))| {
            let aside = if index == Body::OCEAN {
                Self::INLAND
            } else {
                1.0 + eye.xz().distance(eye.xz().max(region.min).min(region.max))
            };
            (index, levels.x.midpoint(levels.y), aside)
        });
        let distance = |&(_, level, aside): &(usize, f32, f64)| aside.hypot(eye.y - f64::from(level));
        let within = over.filter(|&(body, level)| (eye.y as f32) < level + water.reach(body));
        let nearest = || {
            others
                .chain(over.map(|(body, level)| (body, level, 0.0)))
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let (body, level) = within.or_else(|| nearest().map(|(body, level, _)| (body, level)))?;
        Some(Self { body, level, reach: water.reach(body) })
    }
}

#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Immersion {
    pub reference: ReferenceBody,
    pub side: Side,
    /// The depth of the eye, m. Negative in the air.
    pub depth: f32,
    /// Where the waves were queried, if the camera was near enough to them to need it.
    queried: Option<DVec2>,
}

/// The eye must be this far past the surface to count as having crossed, m, so that a camera at the waterline does not
/// flicker.
const HYSTERESIS: f32 = 0.01;
/// Covers the difference between the mesh and the queries, m.
const MESH_ERROR: f32 = 0.1;

/// A camera that was among the waves will need this frame's FFTs, so they run on another thread while the game updates.
pub(super) fn query_ahead(
    cameras: Query<&Immersion>,
    state: Res<WaterState>,
    clock: Res<WaterClock>,
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    if let Some((body, place)) = cameras.iter().find_map(|it| Some((it.reference.body, it.queried?)))
        && let Some(now) = state.at(clock.now())
    {
        let stats = stats.clone();
        background::spawn_for_this_frame(move || {
            let _timer = stats.time_aside();
            now.height_of(body, place);
        });
    }
}

pub(super) fn immerse_cameras(
    mut commands: Commands,
    cameras: Query<(Entity, &Camera, &GlobalTransform, Has<Underwater>), (With<Camera3d>, Without<crate::Mirror>)>,
    state: Res<WaterState>,
    (dry_places, space, log): (Res<DryPlaces>, Res<WaterSpace>, Res<Disturbances>),
    clock: Res<WaterClock>,
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    let (now, space) = (state.at(clock.now()), space.checked());
    // Queries know nothing of wakes.
    let slack = MESH_ERROR + log.reach();
    for (entity, camera, transform, was_under) in &cameras {
        let eye = space.to_water(transform.translation());
        let reference = now.as_ref().and_then(|now| Some((now, ReferenceBody::of(eye, now)?)));
        let immersion =
            reference.map_or_else(Immersion::default, |(now, reference @ ReferenceBody { body, level, reach })| {
                let corner = |x, y| {
                    transform
                        .affine()
                        .transform_vector3(camera.clip_from_view().inverse().project_point3(vec3(x, y, 1.0)))
                };
                let near_plane = [corner(-1.0, -1.0), corner(1.0, -1.0), corner(-1.0, 1.0), corner(1.0, 1.0)];
                let [rise, width] = [|at: Vec3| at.y.abs(), |at: Vec3| at.xz().length()]
                    .map(|size| near_plane.map(size).into_iter().fold(0.0, f32::max) * space.unit());
                let above = eye.y as f32 - level;
                // A query costs FFTs, so it is made only if the camera is within reach of the waves.
                let is_among_waves = above.abs() < reach + rise + slack;
                let height = if is_among_waves { now.height_of(body, eye.xz()) } else { Some(level) };
                let queried = is_among_waves.then_some(eye.xz());
                // The nearest body can be one that passes overhead.
                let Some(height) = height.filter(|_| now.body_at(eye).is_some_and(|(over, _)| over == body)) else {
                    return Immersion { reference, side: Side::Air, depth: -above.abs(), queried };
                };
                let depth = height - eye.y as f32;
                let is_near = is_among_waves && depth.abs() < rise + (1.5 * width).min(2.0 * reach) + slack;
                Immersion {
                    reference,
                    side: if is_near {
                        Side::Waterline
                    } else if depth > 0.0 {
                        Side::Water
                    } else {
                        Side::Air
                    },
                    depth,
                    queried,
                }
            });
        let mut camera = commands.entity(entity);
        camera.try_insert(immersion);

        let threshold = if was_under { -HYSTERESIS } else { HYSTERESIS };
        let is_underwater = reference.is_some() && immersion.depth > threshold && !dry_places.contain(eye);
        if is_underwater != was_under {
            if is_underwater {
                camera.try_insert(Underwater)
            } else {
                camera.try_remove::<Underwater>()
            };
            commands.trigger(CameraCrossedSurface { entity, is_underwater });
        }
    }
}
