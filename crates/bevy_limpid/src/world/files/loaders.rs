//! The loaders, which hand an asset's bytes to the core's readers.

use std::path::Path;
use std::sync::Arc;

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, LoadContext, ReadAssetBytesError};
use bevy::prelude::*;
use limpid_core::buoy::BuoySpectrum;
use limpid_core::{Heightmap, HeightmapLayout};

use super::{BuoyRecords, HeightmapAsset};

#[derive(TypePath)]
#[type_path = "bevy_limpid"]
pub(super) struct HeightmapLoader;

impl AssetLoader for HeightmapLoader {
    type Asset = HeightmapAsset;
    type Settings = HeightmapLayout;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        layout: &HeightmapLayout,
        context: &mut LoadContext<'_>,
    ) -> Result<HeightmapAsset> {
        let (path, mut bytes, mut beside) = (context.path().path().to_owned(), Vec::new(), Fetched::default());
        reader.read_to_end(&mut bytes).await?;
        if let Some(name) = Heightmap::name_beside(&path) {
            beside.add(context, Path::new(&name)).await?;
        }
        let mut heightmap = Heightmap::from_bytes(&path.to_string_lossy(), &bytes, &beside.files(), *layout)?;
        // Here they can name the file.
        for guess in std::mem::take(&mut heightmap.guesses) {
            warn!("{} {guess}", context.path());
        }
        Ok(HeightmapAsset(Arc::new(heightmap)))
    }

    /// Those of pictures are left to Bevy's loaders. A typed handle reaches this loader whatever the extension.
    fn extensions(&self) -> &[&str] {
        &["asc", "asc.gz", "hgt", "hgt.gz", "r8", "r16", "r32"]
    }
}

#[derive(TypePath)]
#[type_path = "bevy_limpid"]
pub(super) struct BuoyLoader;

impl AssetLoader for BuoyLoader {
    type Asset = BuoyRecords;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<BuoyRecords> {
        let (path, mut bytes, mut beside) = (context.path().path().to_owned(), Vec::new(), Fetched::default());
        reader.read_to_end(&mut bytes).await?;
        beside.add_directions(context, Path::new(path.file_name().unwrap_or_default())).await?;
        let records = BuoySpectrum::all_from_bytes(&path.to_string_lossy(), &bytes, &beside.files())?;
        Ok(BuoyRecords(records.into_iter().map(Arc::new).collect()))
    }

    fn extensions(&self) -> &[&str] {
        &["data_spec"]
    }
}

/// The other files that an asset needs. Their paths are relative to it, and it reloads when one of them changes.
#[derive(Default)]
pub(crate) struct Fetched(Vec<(String, Vec<u8>)>);

impl Fetched {
    /// A buoy's density file and its direction files.
    pub(crate) async fn buoy(context: &mut LoadContext<'_>, density_file: &str) -> Result<Self> {
        let mut fetched = Self::default();
        fetched.add_exactly(context, density_file.to_owned()).await?;
        fetched.add_directions(context, Path::new(density_file)).await?;
        Ok(fetched)
    }

    pub(crate) fn files(&self) -> Vec<(&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect()
    }

    async fn add_directions(&mut self, context: &mut LoadContext<'_>, density_file: &Path) -> Result {
        for name in BuoySpectrum::names_beside(density_file) {
            self.add(context, &density_file.with_file_name(name)).await?;
        }
        Ok(())
    }

    /// Adds a file or its `.gz`, if either exists. Each must be asked for, since a web server lists no folders.
    async fn add(&mut self, context: &mut LoadContext<'_>, path: &Path) -> Result {
        if !self.add_exactly(context, path.display().to_string()).await? {
            self.add_exactly(context, format!("{}.gz", path.display())).await?;
        }
        Ok(())
    }

    /// Returns whether the file exists.
    async fn add_exactly(&mut self, context: &mut LoadContext<'_>, name: String) -> Result<bool> {
        let path = context.path().resolve_embed_str(&name)?;
        match context.read_asset_bytes(path).await {
            // Some web servers answer for a missing file with their front page.
            Ok(bytes) if bytes.trim_ascii_start().starts_with(b"<") => Ok(false),
            Ok(bytes) => {
                self.0.push((name, bytes));
                Ok(true)
            }
            Err(ReadAssetBytesError::AssetReaderError(
                AssetReaderError::NotFound(_) | AssetReaderError::HttpError(_),
            )) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}
