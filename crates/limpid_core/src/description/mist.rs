//! Mist that lies on the water.

use crate::keys;

keys! {
    /// A layer of mist, thickest at the still level.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    pub struct Mist {
        /// How far one can see along the water. Contrast falls to 5% in this distance.
        visibility: f32 = 150, "m", limits(1.0, 1e6), usual(5.0, 1e4);
        /// The height at which the mist has thinned to 37%.
        height: f32 = 2, "m", limits(0.05, 1000.0), usual(0.1, 200.0);
    }
}

impl Mist {
    /// Extinction at the still level, 1/m.
    pub fn density(self) -> f32 {
        20_f32.ln() / self.visibility
    }
}
