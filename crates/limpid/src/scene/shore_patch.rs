//! The `shore_patch` tables.

use bevy::math::{DVec3, Vec3Swizzles};
use limpid_core::keys::Table;
use limpid_core::{InputError, ShoreArea, ShoreMaterial, keys};

keys! {
    #[derive(Clone)]
    pub(super) struct ShorePatchKeys {
        /// What the shore is made of. Rubble sends back less than half of a wave's height, and a wall of rock nearly all.
        material: ShoreMaterial = "sand";
        /// Its centre. The height is not used.
        position: DVec3 = [0, 0, 0], "m", coordinates();
        /// How far it reaches. Where patches overlap, the smallest counts.
        radius: f32 = 10, "m", limits(1e-2, 1e6), usual(1.0, 500.0);
    }
}

pub(super) fn read(table: Table) -> Result<ShoreArea, InputError> {
    let ShorePatchKeys { material, position, radius } = ShorePatchKeys::from_table(table)?;
    Ok(ShoreArea { center: position.xz(), radius: radius.into(), material })
}
