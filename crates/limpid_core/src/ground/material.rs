//! What a shore is made of.

use glam::DVec2;

/// What a shore or a bed is made of. It sets how much of a wave comes back, and the sounds that a game plays there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum ShoreMaterial {
    /// Sand or shingle.
    Sand,
    /// Rock, or a built wall.
    Rock,
    /// Mud or silt.
    Mud,
    /// Loose boulders or concrete armour, as on a breakwater. Waves lose most of their energy in its gaps.
    Rubble,
}

crate::choices!(ShoreMaterial {
    "sand" => Self::Sand,
    "rock" => Self::Rock,
    "mud" => Self::Mud,
    "rubble" => Self::Rubble,
});

/// Says what the shore is made of within a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShoreArea {
    /// World (x, z).
    pub center: DVec2,
    /// Metres. It may be infinite.
    pub radius: f64,
    /// What it is made of.
    pub material: ShoreMaterial,
}

impl ShoreMaterial {
    /// The share of a wave's height that it sends back where it is sheer. Rubble returns 0.3 to 0.5; the others are set
    /// by eye.
    pub(crate) fn reflection(self) -> f32 {
        match self {
            Self::Rock | Self::Sand => 0.95,
            Self::Mud => 0.6,
            Self::Rubble => 0.4,
        }
    }

    /// What ground of this slope (rise over run) usually is, under waves of this significant height, m.
    ///
    /// Wet sand lies no steeper than about 1 in 3, and mud settles only on flats that the waves leave alone.
    pub fn likely(slope: f32, wave_height: f32) -> Self {
        match slope {
            0.35.. => Self::Rock,
            ..0.1 if wave_height < 0.15 => Self::Mud,
            _ => Self::Sand,
        }
    }
}
