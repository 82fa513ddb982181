use std::fs::File;

use super::*;
use crate::{ByteOrder, SampleType};

pub(super) fn bytes(levels: &[u16]) -> Vec<u8> {
    levels.iter().flat_map(|level| level.to_le_bytes()).collect()
}

fn hills(columns: usize, rows: usize) -> Vec<u16> {
    (0..columns * rows).map(|index| (hill(index % columns, index / columns) * 150.0) as u16).collect()
}

fn sized(columns: u32, rows: u32) -> HeightmapLayout {
    HeightmapLayout { samples: Some(UVec2::new(columns, rows)), ..IN_METRES }
}

#[test]
fn only_a_square_needs_no_samples() {
    assert_eq!(read("a.raw", bytes(&hills(64, 64)), IN_METRES).unwrap().samples(), UVec2::splat(64));
    assert_refused(read("a.raw", bytes(&hills(60, 48)), IN_METRES), "5760 bytes", "first: [60, 48]");
    assert_refused(read("a.raw", bytes(&hills(128, 32)), IN_METRES), "not as 64 × 64", "[128, 32]");
    assert_refused(read("a.raw", bytes(&hills(32, 128)), IN_METRES), "not as 64 × 64", "[32, 128]");
}

#[test]
fn a_wrong_size_is_explained() {
    let file = bytes(&hills(60, 48));
    let short = "5760 bytes, but 60 × 50 16-bit samples take 6000: it is 2 whole rows short";
    assert_refused(read("a.raw", &file, sized(60, 50)), short, "first: [60, 48]");
    assert_refused(read("a.raw", &file, sized(48, 60)), "not as 48 × 60", "[60, 48]");
    assert_refused(read("a.raw", &file, sized(120, 48)), "take 11520", "as 8-bit");
    assert_refused(read("a.raw", &file, sized(30, 48)), "take 2880", "as 32-bit");
    assert_refused(read("a.raw", &file[1..], sized(60, 48)), "5759 bytes", "no grid");
}

#[test]
fn cliffs_along_the_rows_are_not_taken_for_a_wrong_size() {
    let stripes: Vec<u16> = (0..400 * 20).map(|index| index / 400 % 2 * 30_000).collect();
    read("a.raw", bytes(&stripes), sized(400, 20)).unwrap();
}

#[test]
fn a_file_past_the_limit_is_refused_from_its_length() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.raw");
    File::create(&path).unwrap().set_len(2 * 16_386 * 16_386).unwrap();
    assert_refused(Heightmap::read(&path, IN_METRES), "limit of 16385", "crop");
}

#[test]
fn only_a_big_endian_file_looks_byte_swapped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.r16");
    let looks_swapped = |change: fn(u16) -> u16| {
        fs::write(&path, bytes(&hills(60, 48).into_iter().map(change).collect::<Vec<_>>())).unwrap();
        Heightmap::looks_byte_swapped(&path, sized(60, 48))
    };
    assert!(looks_swapped(u16::swap_bytes));
    assert!(!looks_swapped(|level| level));
    assert!(!looks_swapped(|level| level & 0xff00));
    assert!(!looks_swapped(|level| level.wrapping_mul(level).wrapping_mul(40_503)));
}

#[test]
fn a_tall_file_is_read_in_order_and_judged_by_more_than_its_first_rows() {
    let folder = tempfile::tempdir().unwrap();
    let (path, layout) = (folder.path().join("a.r16"), sized(60, 3000));
    let levels = [vec![0; 60 * 1000], hills(60, 50).repeat(40)].concat();
    fs::write(&path, bytes(&levels)).unwrap();
    let heights = Heightmap::read(&path, layout).unwrap();
    assert!(heights.heights().iter().zip(&levels).all(|(height, &level)| (257.0 * height).round() == f32::from(level)));
    assert!(!Heightmap::looks_byte_swapped(&path, layout));
    fs::write(&path, bytes(&levels.into_iter().map(u16::swap_bytes).collect::<Vec<_>>())).unwrap();
    assert!(Heightmap::looks_byte_swapped(&path, layout));
}

#[test]
fn the_type_and_the_order_of_samples_are_found_or_given() {
    fn each<const N: usize>(sample: impl Fn(f32) -> [u8; N]) -> Vec<u8> {
        terrain().into_iter().flat_map(sample).collect()
    }
    let layout = HeightmapLayout { samples: Some(SAMPLES), ..IN_METRES };
    let in_centimetres = HeightmapLayout { heights: None, height_unit: Some(HeightUnit::Centimetres), ..layout };
    for (file, layout, sample_type, order) in [
        (each(|height| [height as u8]), layout, SampleType::U8, ByteOrder::Little),
        (each(|height| (100 * height as u16).to_be_bytes()), in_centimetres, SampleType::U16, ByteOrder::Big),
        (each(f32::to_le_bytes), layout, SampleType::F32, ByteOrder::Little),
        (each(f32::to_be_bytes), layout, SampleType::F32, ByteOrder::Big),
        (each(|height| (height / 255.0).to_le_bytes()), layout, SampleType::F32, ByteOrder::Little),
        (each(|height| (height / 255.0).to_be_bytes()), layout, SampleType::F32, ByteOrder::Big),
    ] {
        let found = read("a.raw", &file, layout);
        assert_eq!(rules(found.as_ref().unwrap()) == ["byte-order"], order == ByteOrder::Big);
        assert_terrain(found, [1.0; 2]);
        let given =
            read("a.raw", &file, HeightmapLayout { sample_type: Some(sample_type), byte_order: Some(order), ..layout });
        assert!(given.as_ref().unwrap().guesses.is_empty());
        assert_terrain(given, [1.0; 2]);
    }
    let signed = HeightmapLayout { sample_type: Some(SampleType::I16), heights: None, ..layout };
    assert_eq!(read("a.raw", each(|height| (-height as i16).to_le_bytes()), signed).unwrap().heights()[0], -58.0);
}

#[test]
fn squares_of_one_length_are_told_apart_by_their_bytes() {
    let square = |side: usize| (0..side * side).map(move |index| hill(index % side, index / side));
    let size = |file: Vec<u8>| read("a.raw", file, IN_METRES).map(|map| map.samples().x);
    assert_eq!(size(square(96).map(|height| height as u8).collect()), Ok(96));
    assert_eq!(size(square(48).flat_map(f32::to_le_bytes).collect()), Ok(48));
    assert_refused(read("a.raw", bytes(&hills(96, 48)), IN_METRES), "no square", "first: [96, 48]");
}
