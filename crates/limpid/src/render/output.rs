//! Image files: their formats and names.

use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage, Rgba32FImage};

use crate::failure::Failure;
use crate::saving::save;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Jpeg,
    Exr,
    Apng,
    /// With the name that `ffmpeg` has for its container.
    Video(&'static str),
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "png" => Ok(Self::Png),
            "jpg" | "jpeg" => Ok(Self::Jpeg),
            "exr" => Ok(Self::Exr),
            "apng" => Ok(Self::Apng),
            "mp4" => Ok(Self::Video("mp4")),
            "mov" => Ok(Self::Video("mov")),
            "mkv" => Ok(Self::Video("matroska")),
            "webm" => Ok(Self::Video("webm")),
            _ => Err(Failure::usage(
                format!("`{}` does not end in a known format", path.display()),
                "end it in `.png` or `.jpg` for a picture, `.exr` for linear values, or `.mp4`, `.mov`, `.mkv`, `.webm` or `.apng` \
                 for a video",
            )),
        }
    }
}

/// `sea.png` becomes `sea_0007.png`, with more digits if a sequence of `count` frames needs them.
pub(super) fn numbered(path: &Path, index: u32, count: u32) -> PathBuf {
    let digits = (count - 1).to_string().len().max(4);
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{index:0digits$}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

/// Writes a PNG. A failure leaves whatever was at `path` untouched.
pub fn save_png(picture: &RgbImage, path: &Path) -> Result<(), Failure> {
    save(path, |file| Ok(picture.write_to(file, ImageFormat::Png)?))
}

pub(super) fn save_jpeg(picture: &RgbImage, path: &Path) -> Result<(), Failure> {
    save(path, |file| Ok(picture.write_with_encoder(JpegEncoder::new_with_quality(file, 85))?))
}

/// Writes a lossless 32-bit EXR. A failure leaves whatever was at `path` untouched.
pub(super) fn save_exr(values: &Rgba32FImage, path: &Path) -> Result<(), Failure> {
    let channels = SpecificChannels::rgba(|Vec2(x, y)| <(f32, f32, f32, f32)>::from(values[(x as u32, y as u32)].0));
    let size = (values.width() as usize, values.height() as usize);
    let image = Image::from_encoded_channels(size, Encoding::SMALL_LOSSLESS, channels);
    save(path, |file| Ok(image.write().to_buffered(file)?))
}
