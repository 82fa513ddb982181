//! Whether each camera is in the air or in the water.

use bevy::prelude::*;

use super::{OceanState, StillLevel, WaterQuery};
use crate::{WaterClock, WaterStats};

/// On each 3D camera whose eye is in the water.
#[derive(Component, Clone, Copy, Debug)]
pub struct Underwater;

/// Triggered on a camera as its eye goes into the water or comes out.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct CameraCrossedSurface {
    /// The camera.
    pub entity: Entity,
    /// Whether it went in.
    pub is_underwater: bool,
}

/// Which side of the waves a lens is on, dry places aside. `bindings.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Air = 0,
    /// Near enough to the surface that it may be on both.
    Waterline = 1,
    Water = 2,
}

#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Immersion {
    pub side: Side,
    /// Of the eye, m. Negative in the air.
    pub depth: f32,
}

/// The eye must be this far past the surface to count as across, m, so that a camera at the waterline does not chatter.
const HYSTERESIS: f32 = 0.01;
/// Covers the difference between the mesh and the queries, m.
const MESH_ERROR: f32 = 0.1;

pub(super) fn follow_cameras(
    mut commands: Commands,
    cameras: Query<
        (Entity, &Camera, &GlobalTransform, Has<Underwater>),
        (With<Camera3d>, Without<crate::light::Mirror>),
    >,
    oceans: Query<(&OceanState, &StillLevel)>,
    water: WaterQuery,
    clock: Res<WaterClock>,
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    let band = oceans.iter().next().map(|(state, level)| (level.0, state.sea.reach(clock.now()) as f32));
    for (entity, camera, transform, was_under) in &cameras {
        let eye = transform.translation();
        let immersion = band.map_or_else(Immersion::default, |(level, reach)| {
            let corner = |x, y| {
                transform.affine().transform_vector3(camera.clip_from_view().inverse().project_point3(vec3(x, y, 1.0)))
            };
            let lens = [corner(-1.0, -1.0), corner(1.0, -1.0), corner(-1.0, 1.0), corner(1.0, 1.0)];
            let [rise, width] = [|at: Vec3| at.y.abs(), |at: Vec3| at.xz().length()]
                .map(|size| lens.map(size).into_iter().fold(0.0, f32::max));
            // Only among the waves is it worth the FFTs of a query.
            let is_among_waves = (eye.y - level).abs() < reach + rise + MESH_ERROR;
            let height = is_among_waves.then(|| water.now().ignoring_dry_places().height_at(eye.xz())).flatten();
            let depth = height.unwrap_or(level) - eye.y;
            let is_near = is_among_waves && depth.abs() < rise + (1.5 * width).min(2.0 * reach) + MESH_ERROR;
            Immersion {
                side: if is_near {
                    Side::Waterline
                } else if depth > 0.0 {
                    Side::Water
                } else {
                    Side::Air
                },
                depth,
            }
        });
        let mut camera = commands.entity(entity);
        camera.try_insert(immersion);

        let threshold = if was_under { -HYSTERESIS } else { HYSTERESIS };
        let is_underwater = band.is_some() && immersion.depth > threshold && !water.is_dry_place(eye);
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
