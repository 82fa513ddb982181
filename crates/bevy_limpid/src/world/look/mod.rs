//! What an artist hands to the game: a body's look, and the preset files that hold one.

mod maps;
mod preset;

use bevy::prelude::*;
use limpid_core::look::{Overrides, Stylized};

pub(crate) use maps::{PaintedMaps, StyleTexels, generated_maps};
pub use preset::{UsePreset, WaterPreset};

use crate::WaterSystems;
use crate::world::warning::warn_about;

/// How an [`Ocean`](crate::Ocean), a [`Lake`](crate::Lake) or a [`River`](crate::River) is shaded, where that is not
/// just as its optics say. It changes no wave and no query.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(PaintedMaps)]
pub struct WaterLook {
    /// Departures from the physical look.
    pub overrides: Overrides,
    /// The painted look, which replaces the body's optics and `overrides`.
    pub stylized: Option<Stylized>,
    /// Its ripples, in place of the generated ones: a normal map that repeats, with green towards its top.
    pub normal_map: Option<Handle<Image>>,
    /// Likewise its caustics, in the image's red.
    pub caustic_map: Option<Handle<Image>>,
}

impl WaterLook {
    /// Painted, with the generated maps.
    pub fn stylized(stylized: Stylized) -> Self {
        Self { stylized: Some(stylized), ..default() }
    }

    /// Its numbers, or the defaults in place of any that make no sense.
    pub(crate) fn checked(&self, entity: Entity) -> (Overrides, Option<Stylized>) {
        match self.overrides.validate().and(self.stylized.map_or(Ok(()), |it| it.validate())) {
            Ok(()) => (self.overrides, self.stylized),
            Err(error) => {
                warn_about(entity, error.field, format_args!("its WaterLook has the defaults, since {error}"));
                (default(), self.stylized.map(|_| default()))
            }
        }
    }
}

/// A game's own last word on the colour of all stylised water seen from above.
///
/// The shader is WGSL with a function `fn shade(layers: Layers) -> vec3f`. `docs/looks.md` describes `Layers`.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource)]
pub struct StylizedShading(pub Handle<Shader>);

/// Likewise for all physical water seen from above. `docs/shaders.md` describes its `Layers`.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource)]
pub struct PhysicalShading(pub Handle<Shader>);

fn check_looks(looks: Query<(Entity, &WaterLook), Changed<WaterLook>>) {
    looks.iter().for_each(|(entity, look)| _ = look.checked(entity));
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (check_looks, maps::follow).after(WaterSystems));
    if app.is_plugin_added::<AssetPlugin>() {
        app.add_plugins(preset::plugin);
    }
}
