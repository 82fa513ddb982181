//! The shader variants for different kinds of water.

use limpid_core::Waters;

use crate::gpu::OptionalDef;

/// Only views with a dry volume pay for the `discard` that keeps water out of it.
pub(super) const DRY_PLACES: OptionalDef = OptionalDef { name: "DRY_PLACES", is_set: false };

/// How much of the code for shores and inland water a world needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WaterVariant {
    OpenSea,
    /// An ocean and ground, so there is one body and no current.
    Coast,
    /// Any water, at a little more cost.
    General,
}

impl WaterVariant {
    pub(super) fn of(waters: &Waters) -> Self {
        let bodies = || waters.bodies().map(|(_, body, _)| body);
        match (!waters.influences().is_empty(), bodies().any(|body| body.water_map.is_some())) {
            (false, false) => Self::OpenSea,
            (false, true) if bodies().all(|body| body.is_ocean) => Self::Coast,
            _ => Self::General,
        }
    }

    pub(super) fn defs(self) -> &'static [&'static str] {
        match self {
            Self::OpenSea => &[],
            Self::Coast => &["WATER_MAPS", "COAST"],
            Self::General => &["WATER_MAPS"],
        }
    }
}
