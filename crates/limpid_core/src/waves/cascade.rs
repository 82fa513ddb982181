//! The fixed layout of the FFT cascades: their sizes, bands, phases and frequencies.
//!
//! Weather changes only the amplitude of each mode, so waves never speed up or pivot about the origin.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use glam::{DMat2, DVec2, DVec3, IVec2};

use super::dispersion::angular_frequency;
use crate::random::hash;
use crate::shared::{CASCADE_COUNT, CASCADE_SIZE};

/// Samples, and modes, in one cascade.
pub const AREA: usize = CASCADE_SIZE * CASCADE_SIZE;

/// Frequencies are whole numbers of cycles in this many seconds, which makes phases exact in integer arithmetic.
pub(crate) const REPEAT_SECONDS: f64 = 4096.0;

/// One square, repeating tile of waves, which holds one band of wavelengths.
#[derive(Clone, Copy, Debug)]
pub struct Cascade {
    /// The side of the tile, m.
    pub length: f64,
    /// The tile's turn from the world's axes, rad. No two line up.
    turn: f64,
    /// The most cycles that a wave makes across the tile. The next cascade takes over from there.
    highest_mode: f64,
    /// How much of [`WARP`] applies.
    pub warp: f64,
}

/// The cascades, from long waves to ripples. 36 cycles leave 3.6 samples a wave, which a cubic spline follows to 2%.
/// The lengths and turns are set by eye, so that no two tiles repeat together.
pub const CASCADES: [Cascade; CASCADE_COUNT] = [
    Cascade { length: 4096.0, turn: 0.0, highest_mode: 36.0, warp: 0.0 },
    Cascade { length: 919.0, turn: 0.47, highest_mode: 36.0, warp: 1.3 },
    Cascade { length: 205.0, turn: 1.19, highest_mode: 36.0, warp: 1.0 },
    Cascade { length: 46.1, turn: 0.23, highest_mode: 36.0, warp: 1.0 },
    Cascade { length: 10.3, turn: 0.83, highest_mode: 36.0, warp: 1.0 },
    Cascade { length: 2.31, turn: 1.37, highest_mode: 44.0, warp: 1.0 },
];

/// Three slow shears of a few per cent, which keep any two copies of a tile from matching.
///
/// The values come from a search for the least correlation between copies up to seven tiles apart.
#[derive(Clone, Copy, Debug)]
pub struct Warp {
    /// Cycles of each shear per tile, along the tile's first axis.
    pub cycles_u: DVec3,
    /// Likewise along its second axis.
    pub cycles_v: DVec3,
    /// The amplitude of each shear, in tiles, along the first axis.
    pub shift_u: DVec3,
    /// Likewise along the second axis.
    pub shift_v: DVec3,
}

/// The warp of every cascade, in units of its own tile.
pub const WARP: Warp = Warp {
    cycles_u: DVec3::new(-0.163, -0.117, -0.016),
    cycles_v: DVec3::new(0.022, -0.1, -0.179),
    shift_u: DVec3::new(-0.0041, 0.0211, 0.0277),
    shift_v: DVec3::new(-0.0301, -0.0247, -0.0025),
};

impl Warp {
    /// The phase of each shear, in cycles, at a point given in tiles.
    pub fn phases(&self, tile: DVec2) -> DVec3 {
        self.cycles_u * tile.x + self.cycles_v * tile.y
    }
}

impl Cascade {
    /// Turns world (x, z), m, into tiles.
    pub fn tile_from_world(&self) -> DMat2 {
        DMat2::from_angle(-self.turn) / self.length
    }

    /// The wave vector, rad/m in world axes, of the mode that makes `cycles` across the tile.
    pub fn wave_vector(&self, cycles: IVec2) -> DVec2 {
        DVec2::from_angle(self.turn).rotate(cycles.as_dvec2()) * self.mode_spacing()
    }

    /// The step in wavenumber between neighbouring modes, rad/m.
    pub fn mode_spacing(&self) -> f64 {
        TAU / self.length
    }

    /// The wavelength at which this cascade's band ends, m.
    pub fn shortest_wavelength(&self) -> f64 {
        self.length / self.highest_mode
    }
}

/// One travelling wave of a cascade.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// Its place among the `CASCADE_COUNT * AREA` modes: cascade, then row, then column, in FFT order.
    pub index: usize,
    /// Its cycles across the tile.
    pub(crate) cycles: IVec2,
    /// Where it travels, as a unit (x, z).
    pub(crate) direction: DVec2,
    /// The angle of `direction` from +X towards +Z, rad.
    pub(crate) angle: f64,
}

impl Mode {
    /// The phase at time 0, in 2⁻³² cycles. It depends on the wave vector and not on the grid that holds it.
    pub fn phase(&self, seed: u64) -> u32 {
        let key =
            ((self.index / AREA) as u64) << 32 | (self.cycles.x as u16 as u64) << 16 | self.cycles.y as u16 as u64;
        (hash(hash(seed) ^ key) >> 32) as u32
    }
}

/// The modes of one cascade that share a wavenumber.
#[derive(Clone, Debug)]
pub struct Ring {
    /// The index of the cascade.
    pub cascade: usize,
    /// Wavenumber, rad/m.
    pub wavenumber: f64,
    /// Frequency, in cycles per repeat of the sea, which takes 4096 s.
    pub frequency: u32,
    /// Its modes.
    pub modes: Vec<Mode>,
}

/// Every mode that can carry a wave, in order of wavenumber. The cascades' bands meet without overlap.
pub static RINGS: LazyLock<Vec<Ring>> = LazyLock::new(|| (0..CASCADE_COUNT).flat_map(rings_of).collect());

fn rings_of(index: usize) -> Vec<Ring> {
    let cascade = &CASCADES[index];
    let lowest = index.checked_sub(1).map_or(0.0, |longer| cascade.length / CASCADES[longer].shortest_wavelength());
    let reach = cascade.highest_mode as i32;
    let mut in_band: Vec<IVec2> = (-reach..=reach)
        .flat_map(|v| (-reach..=reach).map(move |u| IVec2::new(u, v)))
        .filter(|cycles| cycles.as_dvec2().length() > lowest && cycles.as_dvec2().length() <= cascade.highest_mode)
        .collect();
    in_band.sort_by_key(|cycles| cycles.length_squared());
    let mode = |&cycles: &IVec2| {
        let direction = cascade.wave_vector(cycles).normalize();
        Mode { index: index * AREA + grid_index(cycles), cycles, direction, angle: direction.to_angle() }
    };
    in_band
        .chunk_by(|a, b| a.length_squared() == b.length_squared())
        .map(|ring| {
            let wavenumber = ring[0].as_dvec2().length() * cascade.mode_spacing();
            let frequency = (angular_frequency(wavenumber) / TAU * REPEAT_SECONDS).round() as u32;
            Ring { cascade: index, wavenumber, frequency, modes: ring.iter().map(mode).collect() }
        })
        .collect()
}

/// Where a mode, or a sample, lies in a cascade's grid. Both wrap round.
pub(crate) fn grid_index(at: IVec2) -> usize {
    (at.y as usize % CASCADE_SIZE) * CASCADE_SIZE + at.x as usize % CASCADE_SIZE
}

/// The time, in 2⁻³² of the sea's repeat. Its wrapping product with a ring's frequency is the phase that has passed.
pub fn fixed_point_time(seconds: f64) -> u32 {
    (seconds.rem_euclid(REPEAT_SECONDS) / REPEAT_SECONDS * 2_f64.powi(32)).round() as u64 as u32
}
