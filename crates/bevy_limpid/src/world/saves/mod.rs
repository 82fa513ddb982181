//! Registers all that Bevy's world serialisation needs, with or without its automatic registration.

#[cfg(test)]
mod tests;

use bevy::asset::ReflectHandle;
use bevy::prelude::*;
use bevy::reflect::TypeRegistry;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    register(&mut app.world().resource::<AppTypeRegistry>().write());
}

fn register(registry: &mut TypeRegistry) {
    // A tuple registers each of its members.
    registry
        .register::<(Ocean, Lake, River, Flow, FlowState, Ground, WaterInfluence, DryVolume, WaterLook, UsePreset)>();
    registry.register::<(Floating, FloatingMotion, WaterShape, Disturber, ShoreListener, ShorePatch)>();
    registry.register::<(Weather, Conditions, WindField, CloudLayer, crate::world::weather::CloudLight)>();
    registry.register::<(WaterClock, ServerClock, WaterSpace, WaterComfort)>();
    registry.register::<(AlreadyLit, WaterQuality, Underwater, StylizedShading, PhysicalShading, WarmUp)>();
    #[cfg(feature = "audio")]
    registry.register::<crate::WaterAudio>();
    limpid_core::internal::register_shared_types(registry);
    register_handle::<HeightmapAsset>(registry);
    register_handle::<Image>(registry);
    register_handle::<Mesh>(registry);
    register_handle::<Shader>(registry);
    register_handle::<WaterPreset>(registry);
}

/// Lets a handle be saved as its path or its UUID, even on a server that has no plugin for that asset.
fn register_handle<A: Asset>(registry: &mut TypeRegistry) {
    registry.register::<Handle<A>>();
    registry.register_type_data::<Handle<A>, ReflectHandle>();
}
