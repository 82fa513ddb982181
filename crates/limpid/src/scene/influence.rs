//! The `influence` tables. [`Influence::validate`] has the limits that are not given here.

use std::path::PathBuf;

use bevy::math::{DAffine3, DQuat, DVec3, Vec2};
use limpid_core::keys::Table;
use limpid_core::{Influence, InputError, choices, keys};

use super::paintings::Paintings;

keys! {
    #[derive(Clone)]
    pub(super) struct InfluenceKeys {
        /// The volume's shape. It acts on any water whose still surface lies inside.
        shape: Volume = "box";
        /// The volume's centre.
        position: DVec3 = [0, 0, 0], "m", coordinates();
        /// Its size along x, y and z.
        size: DVec3 = [10, 10, 10], "m", or_one_number(), limits(1e-2, 1e6), usual(0.1, 100.0);
        /// A right-handed turn about Y.
        rotation_deg: f32 = 0, "°", angle();
        /// The width of its soft edge, as a share of the distance from its side to its centre.
        feather: f32 = 0.3, usual(0.0, 1.0);
        /// The share of the waves' height that it takes away.
        calm: f32 = 0, usual(0.0, 1.0);
        /// The foam that it adds.
        foam: f32 = 0, usual(0.0, 1.0);
        /// A PNG that scales its strength: white is full and black is none. North is at the top.
        map: Option<PathBuf>;
        /// The current that it sets, along x and z.
        flow: Option<Vec2>, "m/s", example("[1, 0]"), limits(-20.0, 20.0), usual(-5.0, 5.0), way(1);
        /// A PNG whose red and green are the current along its x and z, with 128 for none.
        flow_map: Option<PathBuf>, way(2);
        /// The current where `flow_map` is 255.
        flow_speed: f32 = 1, "m/s", usual(0.0, 5.0), way(2);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Volume {
    Box,
    Cylinder,
}
choices!(Volume { "box" => Self::Box, "cylinder" => Self::Cylinder });

pub(super) fn read(table: Table, paintings: &mut Paintings) -> Result<Influence, InputError> {
    let keys = InfluenceKeys::from_table(table)?;
    let turn = DQuat::from_rotation_y(f64::from(keys.rotation_deg).to_radians());
    let influence = Influence {
        box_from_world: DAffine3::from_scale_rotation_translation(keys.size, turn, keys.position).inverse(),
        is_round: keys.shape == Volume::Cylinder,
        feather: keys.feather,
        map: paintings.named_by(table, "map", keys.map)?,
        flow: keys.flow,
        flow_map: paintings.named_by(table, "flow_map", keys.flow_map)?.zip(Some(keys.flow_speed)),
        calm: keys.calm,
        foam: keys.foam,
    };
    table.locate(influence.validate()).map(|()| influence)
}
