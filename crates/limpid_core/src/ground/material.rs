//! What a shore is made of.

/// What a shore or a bed is made of, for the sounds and effects that a game plays there.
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
}

impl ShoreMaterial {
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
