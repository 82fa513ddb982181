//! Heightmaps and buoys' records as assets, for platforms that have no file paths.

#[cfg(feature = "readers")]
mod loaders;
#[cfg(all(test, feature = "readers"))]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use limpid_core::Heightmap;
use limpid_core::buoy::{BuoySpectrum, RecordTime};

#[cfg(feature = "readers")]
pub(super) use self::loaders::Fetched;

/// A terrain file, for [`Ground::Asset`](crate::Ground::Asset). The loader's settings are a `HeightmapLayout`.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
#[type_path = "bevy_limpid::files"]
pub struct HeightmapAsset(pub Arc<Heightmap>);

/// Every good record of a buoy's density file, in the file's order, with its directions from the files beside it.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
#[type_path = "bevy_limpid::files"]
pub struct BuoyRecords(pub Vec<Arc<BuoySpectrum>>);

impl BuoyRecords {
    /// The record of this time, for [`Waves::buoy`](limpid_core::Waves::buoy).
    pub fn at(&self, time: RecordTime) -> Option<Arc<BuoySpectrum>> {
        self.iter().find(|record| record.time() == time).cloned()
    }
}

pub(super) fn plugin(app: &mut App) {
    if app.is_plugin_added::<AssetPlugin>() {
        app.init_asset::<HeightmapAsset>().init_asset::<BuoyRecords>();
        #[cfg(feature = "readers")]
        app.register_asset_loader(loaders::HeightmapLoader).register_asset_loader(loaders::BuoyLoader);
    }
}
