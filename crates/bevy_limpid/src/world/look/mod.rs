//! What an artist hands to the game: a body's look, and the preset files that hold one.

#[cfg(feature = "render")]
mod maps;
mod preset;

use bevy::prelude::*;
use limpid_core::look::{Overrides, Stylized};

#[cfg(feature = "render")]
pub(crate) use maps::{MAP_SLOPE, PaintedMaps, StyleTexels, generated_maps};
pub use preset::{UsePreset, WaterPreset};

use crate::WaterSystems;
use crate::world::warning::warn_about;

/// Says that an entity's blended material lights itself under water, with `limpid::water`, so Limpid does not relight
/// it. The water in front of it still dims it. An opaque material returns `already_lit(color)` instead.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid"]
pub struct AlreadyLit;

/// How an [`Ocean`](crate::Ocean), a [`Lake`](crate::Lake) or a [`River`](crate::River) is shaded, beyond its optics.
/// It changes no wave and no query.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::look"]
#[cfg_attr(feature = "render", require(PaintedMaps))]
pub struct WaterLook {
    /// Departures from the physical look.
    pub overrides: Overrides,
    /// The painted look, which replaces the body's optics and `overrides`.
    pub stylized: Option<Stylized>,
    /// Its ripples, in place of the generated ones: a normal map that repeats, with green towards its top.
    pub normal_map: Option<Handle<Image>>,
    /// Its caustics, in place of the generated ones: the red channel of an image that repeats.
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

/// A shader of the game's own that sets the final colour of all stylised water seen from above.
///
/// The shader is WGSL with a function `fn shade(layers: Layers) -> vec3f`. `docs/looks.md` describes `Layers`.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource)]
#[type_path = "bevy_limpid::look"]
pub struct StylizedShading(pub Handle<Shader>);

/// A shader of the game's own that sets the final colour of all physical water seen from above.
///
/// `docs/shaders.md` describes its `Layers`.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource)]
#[type_path = "bevy_limpid::look"]
pub struct PhysicalShading(pub Handle<Shader>);

fn check_looks(looks: Query<(Entity, &WaterLook), Changed<WaterLook>>) {
    looks.iter().for_each(|(entity, look)| _ = look.checked(entity));
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, check_looks.after(WaterSystems));
    #[cfg(feature = "render")]
    app.add_systems(PostUpdate, maps::paint_maps.after(WaterSystems));
    if app.is_plugin_added::<AssetPlugin>() {
        app.add_plugins(preset::plugin);
    }
}
