//! Things that float or sink. The forces are `limpid_core`'s; they are applied in each step of a physics engine,
//! or else in `FixedUpdate` by the core's own integrator.

#[cfg(feature = "avian3d")]
mod avian;
mod carrying;
mod component;
mod step_water;
#[cfg(test)]
mod tests;
mod unaided;

use bevy::prelude::*;

pub use self::component::Floating;
use self::step_water::{StepLag, enter_fixed_step, leave_fixed_steps};
pub use self::unaided::FloatingMotion;
use crate::world::schedule::{DisturberSystems, FloatingSystems};
use crate::world::touch::build_shapes;
use crate::world::water::dry;

pub(crate) fn plugin(app: &mut App) {
    let step = (dry::build_hulls, build_shapes, unaided::rewind, unaided::step).chain().in_set(FloatingSystems);
    let after_steps = (unaided::show, leave_fixed_steps).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.init_resource::<StepLag>()
        .add_systems(FixedFirst, enter_fixed_step)
        .add_systems(FixedUpdate, step)
        .add_systems(RunFixedMainLoop, after_steps)
        .add_systems(PostUpdate, component::warn_of_missing_meshes.after(DisturberSystems))
        .add_observer(component::note_density);
    #[cfg(feature = "avian3d")]
    app.add_plugins(avian::plugin);
}
