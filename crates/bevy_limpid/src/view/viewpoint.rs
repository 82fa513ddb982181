//! Where a camera is and what it sees, from its anchor.

use bevy::math::{DMat3, DMat4, DVec2, DVec3, DVec4};

/// A camera, as far as the mesh depends on it.
pub(crate) struct Viewpoint {
    /// From the anchor, at the still level, m.
    pub eye: DVec3,
    /// Likewise the point that the mesh is finest round: the eye, or for a pair of eyes the point between them.
    pub mesh_centre: DVec3,
    /// From positions measured from the eye.
    pub clip_from_eye: DMat4,
    /// The size of a pixel: rad in perspective, m in an orthographic view.
    pub pixel: f64,
    pub is_orthographic: bool,
    /// The anchor in the world, m. Patches lie on the world's grid, so they hold still as the camera moves.
    pub anchor: DVec2,
}

impl Viewpoint {
    /// The sides of what it sees, facing inwards.
    pub fn planes(&self) -> [DVec4; 6] {
        let row = |index: usize| self.clip_from_eye.row(index);
        [row(3) + row(0), row(3) - row(0), row(3) + row(1), row(3) - row(1), row(3) - row(2), row(2)]
    }

    /// The share of the picture's rows, from the top, that are wholly above the horizon.
    pub fn rows_above_horizon(&self) -> f64 {
        let [x, y, w] = [0, 1, 3].map(|index| self.clip_from_eye.row(index).truncate());
        // How the ray through (x, y, 1) climbs.
        let climb = DMat3::from_cols(x, y, w).inverse().y_axis;
        let highest = (climb.x.abs() - climb.z) / climb.y;
        if !self.is_orthographic && climb.y > 0.0 { (0.5 - 0.5 * highest).clamp(0.0, 1.0) } else { 0.0 }
    }
}
