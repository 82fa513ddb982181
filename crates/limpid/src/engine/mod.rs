//! Bevy as every command sets it up, and the check that it has something to draw with.

mod fault;
pub(crate) mod models;

use std::io::{self, IsTerminal};
use std::sync::Once;

use bevy::app::PluginGroupBuilder;
use bevy::asset::{AssetMetaCheck, UnapprovedPathMode};
use bevy::log::tracing_subscriber::fmt;
use bevy::log::{BoxedFmtLayer, Level, LogPlugin};
use bevy::prelude::*;
use bevy::tasks::block_on;

pub use self::fault::Fault;
pub(crate) use self::fault::{FaultPlugin, label_of};
use crate::failure::Failure;

const DRIVER_REMEDY: &str = "install your GPU's driver, or run this through `cargo xtask run ...`, which sets up a \
                             software Vulkan driver on Linux";

/// Bevy's default plugins, logging only warnings and errors, and free to load a scene's files from any folder.
pub fn plugins() -> PluginGroupBuilder {
    start_logging();
    DefaultPlugins.build().disable::<LogPlugin>().set(AssetPlugin {
        unapproved_path_mode: UnapprovedPathMode::Allow,
        meta_check: AssetMetaCheck::Never,
        ..default()
    })
}

/// The logger belongs to the process, which may hold many apps. `RUST_LOG` overrides the filter.
fn start_logging() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // The renderer warns of every software driver and of running without one, and the asset server repeats `Fault`.
        let filter = "wgpu=error,wgpu_hal=off,bevy_render::renderer=error,bevy_asset::server=off,bevy_render::extract_resource=off".into();
        App::new().add_plugins(LogPlugin { level: Level::WARN, filter, fmt_layer: plain_if_piped, ..default() });
    });
}

/// Colour codes are for a terminal, where Bevy's own layer serves.
fn plain_if_piped(_: &mut App) -> Option<BoxedFmtLayer> {
    let plain = || Box::new(fmt::Layer::default().with_ansi(false).with_writer(io::stderr)) as BoxedFmtLayer;
    (!io::stderr().is_terminal()).then(plain)
}

/// Fails with the remedy where Bevy would panic or crash for want of a usable graphics adapter.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn require_adapter() -> Result<(), Failure> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let options = wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..default() };
    let cause = match block_on(instance.request_adapter(&options)).map(|adapter| adapter.get_info()) {
        Err(_) => "found no graphics adapter: there is no working Vulkan, Metal or DirectX 12 driver".to_owned(),
        Ok(info) if info.device_type == wgpu::DeviceType::Cpu && info.driver_info.starts_with("Mesa 22.") => {
            format!("the only graphics adapter is the software driver of {}, which crashes", info.driver_info)
        }
        Ok(_) => return Ok(()),
    };
    Err(Failure::other(format!("{cause}\n  remedy: {DRIVER_REMEDY}")))
}
