//! One value for each cell of a tile, and the same with a margin from the tiles round it.

/// Cells along each side of a tile. A row fills the widest vector.
pub(crate) const SIDE: usize = 16;

/// Row by row from the north.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Plane(pub [[f32; SIDE]; SIDE]);

/// A [`Plane`] in the middle of `N` rows of `N` cells.
pub(crate) struct Window<const N: usize>(pub [[f32; N]; N]);

impl Plane {
    pub fn splat(value: f32) -> Self {
        Self([[value; SIDE]; SIDE])
    }

    pub fn values(&self) -> &[f32] {
        self.0.as_flattened()
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }
}

impl<const N: usize> Window<N> {
    pub const MARGIN: usize = (N - SIDE) / 2;

    /// `plane` gives each of the nine tiles, row by row.
    #[inline(always)]
    pub fn gather<'a>(plane: impl Fn(usize) -> &'a Plane) -> Self {
        let (mut window, margin) = (Self([[0.0; N]; N]), Self::MARGIN);
        let bands = [(SIDE - margin..SIDE, 0), (0..SIDE, margin), (0..margin, margin + SIDE)];
        for (band, (rows, first)) in bands.into_iter().enumerate() {
            let (west, middle, east) = (plane(3 * band), plane(3 * band + 1), plane(3 * band + 2));
            for (row, to) in rows.zip(&mut window.0[first..]) {
                to[..margin].copy_from_slice(&west.0[row][SIDE - margin..]);
                to[margin..margin + SIDE].copy_from_slice(&middle.0[row]);
                to[margin + SIDE..].copy_from_slice(&east.0[row][..margin]);
            }
        }
        window
    }
}
