//! Gives a rigid body the mass of its shape, in place of its colliders'.
//!
//! Only Avian's `Computed` components are written. `Mass`, `CenterOfMass` and `AngularInertia` are the game's, and
//! each overrides the shape as it would a collider.

use avian3d::dynamics::rigid_body::mass_properties::components::RecomputeMassProperties;
use avian3d::prelude::{
    AngularInertia, AngularInertiaTensor, CenterOfMass, ComputedAngularInertia, ComputedCenterOfMass, ComputedMass,
    Mass, MassProperties3d, MassPropertyHelper, NoAutoAngularInertia, NoAutoCenterOfMass, NoAutoMass, RigidBody,
    RigidBodyColliders,
};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use crate::WaterSpace;
use crate::world::floating::{Floating, FloatingMotion};
use crate::world::touch::BuiltShape;

/// The rigid bodies whose mass Limpid sets. One that has both a `Mass` and colliders is left to Avian.
type Weighed = (With<RigidBody>, Or<(Without<Mass>, Without<RigidBodyColliders>)>);

/// What the game has set.
#[derive(QueryData)]
pub(super) struct Overrides {
    mass: Option<&'static Mass>,
    centre: Option<&'static CenterOfMass>,
    inertia: Option<&'static AngularInertia>,
    has_own_mass_only: Has<NoAutoMass>,
    has_own_centre_only: Has<NoAutoCenterOfMass>,
    has_own_inertia_only: Has<NoAutoAngularInertia>,
}

impl OverridesItem<'_, '_> {
    /// The combined mass properties of a shape and the weights that it carries, with these overrides applied.
    fn total(&self, mut own: MassProperties3d, weights: Vec<MassProperties3d>) -> MassProperties3d {
        own.set_mass(self.mass.map_or(own.mass, |it| it.0), true);
        own.center_of_mass = self.centre.map_or(own.center_of_mass, |it| it.0);
        if let Some(inertia) = self.inertia {
            (own.principal_angular_inertia, own.local_inertial_frame) = (inertia.principal, inertia.local_frame);
        }
        if weights.is_empty() {
            return own;
        }
        let whole: MassProperties3d = weights.into_iter().chain([own]).sum();
        let pick = |is_own_only: bool| if is_own_only { own } else { whole };
        MassProperties3d {
            mass: pick(self.has_own_mass_only).mass,
            center_of_mass: pick(self.has_own_centre_only).center_of_mass,
            ..pick(self.has_own_inertia_only)
        }
    }
}

pub(super) fn weigh(
    mut things: Query<(Entity, &Floating, &BuiltShape, &mut FloatingMotion, Overrides), Weighed>,
    (family, weights): (Query<&Children>, Query<Entity, (With<Mass>, Without<RigidBody>)>),
    mut avian: ParamSet<(
        MassPropertyHelper,
        Query<(&mut ComputedMass, &mut ComputedCenterOfMass, &mut ComputedAngularInertia)>,
    )>,
    space: Res<WaterSpace>,
) {
    let (unit, helper) = (space.checked().unit(), avian.p0());
    let totals = things.iter_mut().filter_map(|(entity, floating, built, mut state, overrides)| {
        let mass = floating.rigid_body(entity, built, &mut state, default())?.mass;
        let inertia = AngularInertiaTensor::from_mat3_unchecked(mass.inertia / (unit * unit));
        let own = MassProperties3d::new_with_angular_inertia_tensor(mass.kg, inertia, mass.centre / unit);
        let weights = weights.iter_many(family.iter_descendants(entity));
        Some((entity, overrides.total(own, weights.filter_map(|it| helper.local_mass_properties(it)).collect())))
    });
    let totals: Vec<(Entity, MassProperties3d)> = totals.collect();
    let mut computed = avian.p1();
    for (entity, total) in totals {
        let Ok((mut mass, mut centre, mut inertia)) = computed.get_mut(entity) else { continue };
        mass.set_if_neq(ComputedMass::new(total.mass));
        centre.set_if_neq(ComputedCenterOfMass(total.center_of_mass));
        let (principal, frame) = (total.principal_angular_inertia, total.local_inertial_frame);
        inertia.set_if_neq(ComputedAngularInertia::new_with_local_frame(principal, frame));
    }
}

/// Avian would otherwise warn that a new rigid body with no collider has no mass.
pub(super) fn skip_recomputing(
    mut commands: Commands,
    things: Query<(Entity, &BuiltShape), (Weighed, With<Floating>, With<RecomputeMassProperties>)>,
) {
    for (entity, _) in things.iter().filter(|(_, built)| built.shape.is_some()) {
        commands.entity(entity).try_remove::<RecomputeMassProperties>();
    }
}

pub(super) fn hand_back(event: On<Remove, Floating>, mut commands: Commands, bodies: Query<(), With<RigidBody>>) {
    if bodies.contains(event.entity) {
        commands.entity(event.entity).try_insert(RecomputeMassProperties);
    }
}
