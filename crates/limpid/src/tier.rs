//! The `--tier` flag.

use bevy_limpid::Tier;
use clap::ValueEnum;

/// The class of hardware to draw for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum TierFlag {
    /// A desktop or laptop GPU
    Desktop,
    /// A phone, or WebGL2
    Mobile,
    /// A headset. A picture has both eyes, side by side
    Vr,
}

impl From<TierFlag> for Tier {
    fn from(flag: TierFlag) -> Self {
        match flag {
            TierFlag::Desktop => Self::Desktop,
            TierFlag::Mobile => Self::Mobile,
            TierFlag::Vr => Self::Vr,
        }
    }
}
