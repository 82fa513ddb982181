//! What can be wrong with a river's course.

use glam::DVec2;

/// Something that keeps a river from being as it was described. Points of its path count from 1 in the message.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RiverFault {
    /// The ground stops most or all of its water.
    #[error("the ground buries it near ({:.0}, {:.0}), after point {}", .place.x, .place.y, .point + 1)]
    Buried {
        /// Where, as (x, z).
        place: DVec2,
        /// The index of the point of its path before that.
        point: usize,
    },
    /// It runs over itself. The higher water is kept there, and the lower is cut.
    #[error("it crosses itself near ({:.0}, {:.0}), after points {} and {}", .place.x, .place.y, .points[0] + 1, .points[1] + 1)]
    Crosses {
        /// Where, as (x, z).
        place: DVec2,
        /// The indices of the points of its path before each pass.
        points: [usize; 2],
    },
    /// Its speeds do not suit its widths and depths, so water appears or vanishes along it.
    #[error("its speeds make its discharge vary from {least:.1} to {most:.1} m³/s")]
    Leaks {
        /// M³/s.
        least: f32,
        /// M³/s.
        most: f32,
    },
}

impl RiverFault {
    /// A word for its kind.
    pub fn rule(&self) -> &'static str {
        match self {
            Self::Buried { .. } => "buried",
            Self::Crosses { .. } => "crossing",
            Self::Leaks { .. } => "discharge",
        }
    }

    /// What to change.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Buried { .. } => "raise its path there, or carve the ground",
            Self::Crosses { .. } => "move the points apart, or split it into two rivers that pass over each other",
            Self::Leaks { .. } => "give it one `speed`, or leave its depth out so that the depth can adjust",
        }
    }
}
