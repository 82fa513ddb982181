//! The `--tier` flag.

use clap::ValueEnum;

use crate::failure::Failure;

/// The class of hardware to draw for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Tier {
    /// A desktop or laptop GPU.
    #[default]
    Desktop,
    /// Not supported in this version.
    Mobile,
    /// Not supported in this version.
    Vr,
}

impl Tier {
    /// Refuses the tiers that this version cannot draw.
    pub fn require_supported(self) -> Result<(), Failure> {
        let name = match self {
            Self::Desktop => return Ok(()),
            Self::Mobile => "mobile",
            Self::Vr => "vr",
        };
        Err(Failure::usage(format!("`--tier {name}` is not supported in this version"), "use `--tier desktop`"))
    }
}
