//! An equirectangular image of the whole sphere.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use bevy::prelude::*;
use image::Rgb32FImage;
use limpid_core::InputError;
use limpid_core::internal::can_allocate;

use super::cube::Cube;
use super::decode::{REMEDY, decode};
use super::filter::SPECULAR_SIZE;

/// The most texels across a panorama, and across a face of the cube that is made of it.
const MAX_WIDTH: u32 = 16_384;
const LARGEST_CUBE: usize = 1024;

pub(super) struct Panorama(Rgb32FImage);

/// The texels across a face of the cube for a panorama this wide.
fn cube_size(width: u32) -> usize {
    (width as usize / 3).next_power_of_two().clamp(SPECULAR_SIZE, LARGEST_CUBE)
}

impl Panorama {
    pub fn load(file: &Path) -> Result<Self, InputError> {
        decode(file, |width, height| Self::check_size(file, width, height)).map(Self)
    }

    fn check_size(file: &Path, width: u32, height: u32) -> Result<(), InputError> {
        if width > MAX_WIDTH {
            let remedy = format!("scale it down to {MAX_WIDTH} or less");
            return Err(InputError::new(file, format!("is {width} pixels wide"), remedy));
        }
        if height == 0 || width.abs_diff(height.saturating_mul(2)) > 1 {
            return Err(InputError::new(file, format!("is {width}x{height}, so it is not a whole sky"), REMEDY));
        }
        // The cube and its copies in half floats take about twice its own size.
        let cube_bytes = 2 * 6 * cube_size(width).pow(2) * size_of::<Vec3>();
        if !can_allocate(u64::from(width * height) * size_of::<Vec3>() as u64 + cube_bytes as u64) {
            let cause = format!("is {width}x{height}, and there is not enough free memory to decode it");
            return Err(InputError::new(file, cause, "scale it down to 4096 wide"));
        }
        Ok(())
    }

    /// Resamples it, with the middle column at the compass bearing `rotation`, in radians.
    pub fn to_cube(&self, rotation: f32) -> Cube {
        let width = self.0.width() as usize;
        let size = cube_size(self.0.width());
        // At least two samples to a pixel each way, so that a sun of one pixel keeps its energy.
        let samples = (2 * width).div_ceil(3 * size);
        Cube::from_samples(size, samples, |direction| {
            let bearing = direction.x.atan2(-direction.z) - rotation;
            self.sample(vec2(0.5 + bearing / TAU, direction.y.clamp(-1.0, 1.0).acos() / PI))
        })
    }

    /// Bilinear, wrapping round the horizon.
    fn sample(&self, uv: Vec2) -> Vec3 {
        let size = UVec2::from(self.0.dimensions()).as_ivec2();
        let position = uv * size.as_vec2() - 0.5;
        let (corner, blend) = (position.floor().as_ivec2(), position - position.floor());
        let pixel = |x: i32, y: i32| Vec3::from(self.0[(x.rem_euclid(size.x) as u32, y.clamp(0, size.y - 1) as u32)].0);
        let row = |y| pixel(corner.x, y).lerp(pixel(corner.x + 1, y), blend.x);
        row(corner.y).lerp(row(corner.y + 1), blend.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sky_past_the_limit_is_refused_by_its_header() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("sky.hdr");
        std::fs::write(&file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 32768\n").unwrap();
        let error = Panorama::load(&file).err().unwrap().to_string();
        assert!(error.contains("32768 pixels wide") && error.contains("16384 or less"), "{error}");
    }

    #[test]
    fn an_exr_is_read_and_what_is_no_radiance_is_mended() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("sky.EXR");
        let pixel = |x, y| if (x, y) == (1, 2) { (f32::INFINITY, f32::NAN, -1.0) } else { (x as f32, y as f32, 7e4) };
        exr::prelude::write_rgb_file(&file, 8, 4, pixel).unwrap();
        let Panorama(image) = Panorama::load(&file).unwrap();
        assert_eq!([image[(5, 3)].0, image[(1, 2)].0], [[5.0, 3.0, 7e4], [65_504.0, 0.0, 0.0]]);
        exr::prelude::write_rgb_file(&file, 8, 8, pixel).unwrap();
        assert!(Panorama::load(&file).err().unwrap().cause.contains("not a whole sky"));
    }

    #[test]
    fn a_sun_of_one_pixel_keeps_its_energy_and_turns_with_the_sky() {
        let (column, row) = (192, 40);
        let mut image = Rgb32FImage::new(256, 128);
        image[(column, row)].0 = [1e6; 3];
        let zenith_angle = (row as f32 + 0.5) / 128.0 * PI;
        let energy = 1e6 * (PI / 128.0).powi(2) * zenith_angle.sin();

        let cube = Panorama(image).to_cube(90f32.to_radians());
        let flux: Vec3 = cube.texels().map(|texel| texel.direction * texel.radiance.x * texel.solid_angle).sum();
        assert!((flux.length() / energy - 1.0).abs() < 0.03, "{} against {energy}", flux.length());
        // East in the file, so south once turned.
        assert!(flux.normalize().abs_diff_eq(vec3(0.0, zenith_angle.cos(), zenith_angle.sin()), 0.02));
    }
}
