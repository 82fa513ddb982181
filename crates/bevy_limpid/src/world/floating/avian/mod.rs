//! Floats Avian's rigid bodies.
//!
//! Avian clears forces only when it steps, so the loads are added from within its own schedule. They then act once for
//! each step, at whatever speed and in whichever schedule it runs, and not at all while it is paused.

mod loads;
mod mass;
mod threads;
mod waiting;

use avian3d::collider_tree::ColliderTreeSystems::BeginOptimize;
use avian3d::prelude::{PhysicsSchedule, PhysicsStepSystems, SolverSystems};
use bevy::prelude::*;

use crate::world::schedule::FloatingSystems;
use crate::world::touch::build_shapes;

pub(super) fn plugin(app: &mut App) {
    let before_solver =
        (mass::weigh, loads::apply).chain().after(PhysicsStepSystems::NarrowPhase).before(PhysicsStepSystems::Solver);
    let hold = waiting::hold.after(SolverSystems::PrepareSolverBodies).before(SolverSystems::PrepareJoints);
    let release = waiting::release.after(SolverSystems::Restitution).before(SolverSystems::Finalize);
    let round_tidying = (threads::leave_pool.before(BeginOptimize), threads::restore.after(BeginOptimize));
    let round_tidying = round_tidying.chain().in_set(PhysicsStepSystems::BroadPhase);
    // Avian's schedule panics at any ambiguity, even with a game's systems that know nothing of these.
    app.add_systems(PhysicsSchedule, (before_solver, hold, release, round_tidying).ambiguous_with_all())
        .init_resource::<threads::GamesSetting>()
        // Avian divides the game's forces by the mass as they are applied, so the mass must be right between steps too.
        .add_systems(FixedUpdate, (mass::weigh, mass::skip_recomputing).after(build_shapes).in_set(FloatingSystems))
        .add_observer(mass::hand_back);
}
