//! A `*.water.toml` file as an asset.

use std::path::{Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use limpid_core::format::{MAX_FILE_MIB, Preset};
use limpid_core::{InputError, Optics, Waves};

use super::WaterLook;
use crate::{Flow, Lake, Ocean, River, WaterSystems};

/// One body's waves and look, as the editor saves them.
#[derive(Asset, Reflect, Clone, Debug, Default, PartialEq)]
pub struct WaterPreset {
    /// Its waves.
    pub waves: Waves,
    /// Its medium.
    pub optics: Optics,
    /// How it is shaded.
    pub look: WaterLook,
}

/// Gives this body the waves, optics and [`WaterLook`] of a preset, when that loads and each time that it changes.
///
/// With Bevy's `file_watcher` feature it follows the file. An edit that is broken is logged, and changes nothing.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
#[type_path = "bevy_limpid::look::preset"]
pub struct UsePreset(pub Handle<WaterPreset>);

#[derive(TypePath)]
struct PresetLoader;

impl AssetLoader for PresetLoader {
    type Asset = WaterPreset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<WaterPreset> {
        let (own, mut bytes) = (context.path().clone(), Vec::new());
        let path = own.path();
        reader.read_to_end(&mut bytes).await?;
        // An editor's save can be caught half way, when the file is empty.
        if bytes.is_empty() || bytes.len() as u64 > MAX_FILE_MIB << 20 {
            let cause = format!("is empty, or larger than {MAX_FILE_MIB} MiB");
            return Err(InputError::new(path, cause, "check that it is the right file, and was saved").into());
        }
        let preset = parse(str::from_utf8(&bytes)?, path, context).await?;
        let mut load = |map: Option<PathBuf>| -> Result<Option<Handle<Image>>> {
            let Some(map) = map else { return Ok(None) };
            let relative = map.strip_prefix(path.parent().unwrap_or(Path::new(""))).unwrap_or(&map);
            Ok(Some(context.load(own.resolve_embed_str(&relative.to_string_lossy())?)))
        };
        let (normal_map, caustic_map) = (load(preset.normal_map)?, load(preset.caustic_map)?);
        let look = WaterLook { overrides: preset.overrides, stylized: preset.stylized, normal_map, caustic_map };
        Ok(WaterPreset { waves: preset.waves, optics: preset.optics.optics(), look })
    }

    fn extensions(&self) -> &[&str] {
        &["water.toml"]
    }
}

/// A buoy's files come through the asset server too.
#[cfg_attr(not(feature = "readers"), allow(unused_variables))]
async fn parse(text: &str, path: &Path, context: &mut LoadContext<'_>) -> Result<Preset> {
    #[cfg(feature = "readers")]
    if let Some(name) = Preset::buoy_file(text) {
        let fetched = crate::world::files::Fetched::buoy(context, &name).await?;
        return Ok(Preset::parse_with_files(text, path, &fetched.files())?);
    }
    Ok(Preset::parse(text, path)?)
}

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<WaterPreset>()
        .register_type::<Applied>()
        .register_asset_loader(PresetLoader)
        .add_systems(PreUpdate, apply.before(WaterSystems));
}

/// The preset that a body was last given. It is saved, so that a load does not undo what the game has changed since.
#[derive(Component, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::look::preset"]
struct Applied(WaterPreset);

fn apply(
    mut commands: Commands,
    mut bodies: Query<(Entity, &UsePreset, Option<&Applied>, AnyOf<(&mut Ocean, &mut Lake, &mut River, &mut Flow)>)>,
    presets: Res<Assets<WaterPreset>>,
) {
    for (entity, UsePreset(handle), applied, (ocean, lake, river, flow)) in &mut bodies {
        let Some(preset) = presets.get(handle).filter(|preset| applied.is_none_or(|it| it.0 != **preset)) else {
            continue;
        };
        let ocean = ocean.map(Mut::into_inner).map(|it| (&mut it.waves, &mut it.optics));
        let lake = lake.map(Mut::into_inner).map(|it| (&mut it.waves, &mut it.optics));
        let river = river.map(Mut::into_inner).map(|it| (&mut it.waves, &mut it.optics));
        let flow = flow.map(Mut::into_inner).map(|it| (&mut it.waves, &mut it.optics));
        for (waves, optics) in [ocean, lake, river, flow].into_iter().flatten() {
            (*waves, *optics) = (preset.waves.clone(), preset.optics);
        }
        commands.entity(entity).try_insert((preset.look.clone(), Applied(preset.clone())));
    }
}
