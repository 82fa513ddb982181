use std::io::Cursor;

use ::exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
use ::png::{BitDepth, ColorType, Encoder};

use super::*;

pub(super) fn png(samples: UVec2, colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, samples.x, samples.y);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette((0..=255).rev().flat_map(|level| [level; 3]).collect::<Vec<u8>>());
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

fn png8<const N: usize>(colour: ColorType, pixel: fn(u8) -> [u8; N]) -> Vec<u8> {
    png(SAMPLES, colour, BitDepth::Eight, &terrain().iter().flat_map(|&height| pixel(height as u8)).collect::<Vec<_>>())
}

pub(super) fn grey_png(levels: &[u16]) -> Vec<u8> {
    let data: Vec<u8> = levels.iter().flat_map(|level| level.to_be_bytes()).collect();
    png(SAMPLES, ColorType::Grayscale, BitDepth::Sixteen, &data)
}

pub(super) fn exr(channels: &[(&str, Vec<f32>)]) -> Vec<u8> {
    let channels = channels.iter().map(|(name, values)| AnyChannel::new(*name, FlatSamples::F32(values.clone())));
    let mut file = Cursor::new(Vec::new());
    Image::from_channels((COLUMNS, ROWS), AnyChannels::sort(channels.collect()))
        .write()
        .to_buffered(&mut file)
        .unwrap();
    file.into_inner()
}

#[test]
fn a_grey_png_is_read_however_it_is_saved() {
    for file in [
        png8(ColorType::Grayscale, |level| [level]),
        png8(ColorType::GrayscaleAlpha, |level| [level, 255]),
        png8(ColorType::Rgb, |level| [level + 1, level, level]),
        png8(ColorType::Rgba, |level| [level, level, level, 255]),
        png8(ColorType::Indexed, |level| [255 - level]),
    ] {
        assert_terrain(read("a.png", file, IN_METRES), [1.0, 1.0]);
    }
    assert_refused(read("a.png", png8(ColorType::Rgb, |level| [level, 90, 0]), IN_METRES), "coloured", "grey");
}

#[test]
fn levels_span_the_heights_and_no_data_is_a_level() {
    let mut levels = levels();
    levels[..4].copy_from_slice(&[0, 65_535, 0x4000, 7]);
    let layout = HeightmapLayout { heights: Some([-16.0, 16.0]), no_data: Some(7.0), ..NO_KEYS };
    for (name, file) in [("a.png", grey_png(&levels)), ("a.r16", raw::bytes(&levels))] {
        let map = read(name, file, HeightmapLayout { samples: Some(SAMPLES), ..layout }).unwrap();
        assert_eq!(map.heights()[..2], [-16.0, 16.0]);
        assert!((map.heights()[2] + 8.0).abs() < 1e-3);
        assert_eq!(holes(&map), [3]);
    }
}

#[test]
fn a_clear_png_has_no_ground_and_a_wide_one_is_refused_from_its_header() {
    assert_refused(read("a.png", png8(ColorType::GrayscaleAlpha, |level| [level, 0]), IN_METRES), "no ground", "area");
    let wide = png(UVec2::new(16_386, 2), ColorType::Grayscale, BitDepth::Eight, &[0; 2 * 16_386]);
    assert_refused(read("a.png", &wide[..33], IN_METRES), "limit is 16385", "crop");
}

#[test]
fn a_png_too_short_for_its_size_is_refused_before_it_is_decoded() {
    let mut stub = Vec::new();
    let mut writer = Encoder::new(&mut stub, 16_385, 16_385).write_header().unwrap();
    writer.write_chunk(::png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    assert_refused(read("a.png", stub, IN_METRES), "too short for 16385 × 16385", "download it again");

    // Flat ground packs as tightly as anything can.
    let mut flat = Vec::new();
    let mut encoder = Encoder::new(&mut flat, 1024, 1024);
    encoder.set_compression(::png::Compression::High);
    encoder.write_header().unwrap().write_image_data(&vec![0; 1 << 20]).unwrap();
    read("a.png", flat, IN_METRES).unwrap();
}

#[test]
fn the_heights_of_an_exr_are_found_by_name() {
    let flat = |value| vec![value; COLUMNS * ROWS];
    for channels in [
        vec![("A", flat(1.0)), ("anything", terrain())],
        vec![("R", terrain()), ("G", terrain()), ("B", terrain()), ("Z", flat(9.0))],
        vec![("R", terrain()), ("G", flat(0.0)), ("B", flat(0.0))],
        vec![("R", flat(0.5)), ("terrain.Height", terrain())],
        vec![("colour.R", flat(0.5)), ("height.V", terrain())],
    ] {
        assert_terrain(read("a.exr", exr(&channels), NO_KEYS), [1.0, 1.0]);
    }
    let coloured = exr(&[("R", terrain()), ("G", flat(1.0)), ("B", flat(0.0))]);
    assert_refused(read("a.exr", coloured, NO_KEYS), "coloured", "grey");
    assert_refused(read("a.exr", exr(&[("u", terrain()), ("v", terrain())]), NO_KEYS), "u, v", "`height`");
}

#[test]
fn heights_stretch_a_normalised_exr() {
    let normalised = terrain().iter().map(|height| height / 255.0).collect();
    assert_terrain(read("a.exr", exr(&[("Y", normalised)]), IN_METRES), [1.0, 1.0]);
}
