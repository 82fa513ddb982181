//! The passes that shade the surface, in either look: in a `compute` shader, or as the mesh is drawn (`raster`).

mod compute;
mod raster;
mod shared;

use bevy::prelude::*;

pub(crate) use compute::COMPUTE;
pub(crate) use raster::RASTER;

use self::shared::Shading;
use crate::gpu::{ShareExt, add_hook};
use crate::view::{AddWaterSystems, Drawn, Prepare, WaterView};
use crate::{PhysicalShading, Reflections, StylizedShading};

pub(super) fn plugin(app: &mut App) {
    add_hook(app, "shading/physical/hook", |hook: &PhysicalShading| &hook.0);
    add_hook(app, "shading/stylized/hook", |hook: &StylizedShading| &hook.0);
    app.share(&shared::SHARED).prepare_water(Prepare::Shading, prepare);
}

fn prepare(mut views: Query<&mut WaterView, With<Drawn>>) {
    for mut view in &mut views {
        let quality = &view.setting.quality;
        let block = Shading {
            has_screen_rays: (quality.reflections != Reflections::Sky).into(),
            has_contact_foam: quality.contact_foam.into(),
            debug: quality.debug.map_or(0, |it| it as u32),
        };
        view.frame.write(&block);
    }
}
