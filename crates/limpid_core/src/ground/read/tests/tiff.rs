use std::io::Cursor;

use ::tiff::encoder::colortype::{ColorType, Gray8, Gray16, Gray32Float, GrayI16};
use ::tiff::encoder::{Compression, TiffEncoder, TiffValue};
use ::tiff::tags::Tag;

use super::*;

pub(super) enum Extra {
    Doubles(u16, Vec<f64>),
    Shorts(u16, Vec<u16>),
    Text(u16, &'static str),
}

pub(super) fn pixel_scale(x: f64, y: f64) -> Extra {
    Extra::Doubles(33_550, vec![x, y, 0.0])
}

fn tie_point(y: f64) -> Extra {
    Extra::Doubles(33_922, vec![0.0, 0.0, 0.0, 10.0, y, 0.0])
}

fn transformation([a, b, c, d]: [f64; 4]) -> Extra {
    Extra::Doubles(34_264, vec![a, b, 0.0, 0.0, c, d, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0])
}

fn keys(entries: &[[u16; 4]]) -> Extra {
    Extra::Shorts(34_735, [&[1, 1, 0, entries.len() as u16], entries.as_flattened()].concat())
}

fn write<C: ColorType>(values: &[C::Inner], extras: &[Extra]) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Lzw);
    let mut image = encoder.new_image::<C>(SAMPLES.x, SAMPLES.y).unwrap();
    image.rows_per_strip(5).unwrap();
    for extra in extras {
        match extra {
            Extra::Doubles(tag, values) => image.encoder().write_tag(Tag::Unknown(*tag), &values[..]),
            Extra::Shorts(tag, values) => image.encoder().write_tag(Tag::Unknown(*tag), &values[..]),
            Extra::Text(tag, text) => image.encoder().write_tag(Tag::Unknown(*tag), *text),
        }
        .unwrap();
    }
    image.write_data(values).unwrap();
    file.into_inner()
}

pub(super) fn floats(values: &[f32], extras: &[Extra]) -> Vec<u8> {
    write::<Gray32Float>(values, extras)
}

/// The terrain as 16-bit levels in LZW tiles, less the bytes of the tile `absent`.
fn tiled(side: usize, absent: Option<usize>) -> Vec<u8> {
    use ::tiff::encoder::compression::{CompressionAlgorithm, Lzw};
    let levels = levels();
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut directory = encoder.image_directory().unwrap();
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    for (left, top) in (0..ROWS).step_by(side).flat_map(|z| (0..COLUMNS).step_by(side).map(move |x| (x, z))) {
        let level = |(x, z)| if x < COLUMNS && z < ROWS { levels[z * COLUMNS + x] } else { 0 };
        let places = (0..side * side).map(|index| (left + index % side, top + index / side));
        let mut packed = Vec::new();
        Lzw.write_to(&mut packed, &places.map(level).flat_map(u16::to_ne_bytes).collect::<Vec<_>>()).unwrap();
        lengths.push(if absent == Some(offsets.len()) { 0 } else { packed.len() as u32 });
        offsets.push(directory.write_data(&packed[..]).unwrap() as u32);
    }
    for (tag, value) in [
        (Tag::ImageWidth, COLUMNS),
        (Tag::ImageLength, ROWS),
        (Tag::BitsPerSample, 16),
        (Tag::Compression, 5),
        (Tag::PhotometricInterpretation, 1),
        (Tag::TileWidth, side),
        (Tag::TileLength, side),
    ] {
        directory.write_tag(tag, value as u16).unwrap();
    }
    directory.write_tag(Tag::TileOffsets, &offsets[..]).unwrap();
    directory.write_tag(Tag::TileByteCounts, &lengths[..]).unwrap();
    directory.finish().unwrap();
    file.into_inner()
}

#[test]
fn tiles_may_overhang_the_image_or_be_absent() {
    for side in [16, 32, 48, 64] {
        assert_terrain(read("a.tiff", tiled(side, None), IN_METRES), [1.0, 1.0]);
    }
    let holes = holes(&read("a.tiff", tiled(16, Some(3)), IN_METRES).unwrap());
    assert_eq!((holes[0], holes.len()), (48, 5 * 16));
}

#[test]
fn integers_are_levels_in_a_picture_and_metres_in_a_map() {
    assert_refused(read("a.tif", write::<Gray16>(&levels(), &[]), NO_KEYS), "levels", "`heights");
    let map = || pixel_scale(2.0, 3.0);
    assert_terrain(read("a.tif", write::<Gray16>(&levels(), &[map()]), IN_METRES), [2.0, 3.0]);
    let metres: Vec<u16> = terrain().iter().map(|&height| height as u16).collect();
    assert_terrain(read("a.tif", write::<Gray16>(&metres, &[map()]), NO_KEYS), [2.0, 3.0]);

    let decimetres: Vec<i16> = terrain().iter().map(|&height| (height as i16 - 60) * 10).collect();
    let scaling = r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">60</Item>
        <Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>"#;
    assert_terrain(
        read("a.tif", write::<GrayI16>(&decimetres, &[map(), Extra::Text(42_112, scaling)]), NO_KEYS),
        [2.0, 3.0],
    );
}

#[test]
fn north_stays_north() {
    let south_up: Vec<f32> = terrain().rchunks(COLUMNS).flatten().copied().collect();
    let mirrored: Vec<f32> = south_up.iter().rev().copied().collect();
    for (values, extra) in [
        (&terrain(), transformation([1.0, 0.0, 0.0, -1.0])),
        (&south_up, transformation([1.0, 0.0, 0.0, 1.0])),
        (&mirrored, transformation([-1.0, 0.0, 0.0, -1.0])),
        (&south_up, pixel_scale(1.0, -1.0)),
        (&south_up, Extra::Shorts(274, vec![4])),
    ] {
        assert_terrain(read("a.tif", floats(values, &[extra]), NO_KEYS), [1.0, 1.0]);
    }
    let turned = floats(&terrain(), &[transformation([1.0, 0.5, 0.5, -1.0])]);
    assert_refused(read("a.tif", turned, NO_KEYS), "turned", "gdalwarp");
}

#[test]
fn feet_and_degrees_become_metres() {
    let feet: Vec<f32> = terrain().iter().map(|height| height / 0.3048).collect();
    let check =
        |values: &[f32], extras: &[Extra], cell| assert_terrain(read("a.tif", floats(values, extras), NO_KEYS), cell);
    let tens = || pixel_scale(10.0, 10.0);
    check(&feet, &[tens(), keys(&[[3076, 0, 1, 9002]])], [3.048; 2]);
    check(&terrain(), &[tens(), keys(&[[3076, 0, 1, 9003], [4099, 0, 1, 9001]])], [3.048; 2]);
    check(&feet, &[tens(), keys(&[[3076, 0, 1, 9001], [4096, 0, 1, 8228]])], [10.0; 2]);
    let name = Extra::Text(34_737, "Zone 3 (ftUS) + NAVD88 height|");
    check(&terrain(), &[tens(), name, keys(&[[1026, 34_737, 30, 0], [4096, 0, 1, 5703]])], [3.048; 2]);

    // Both at 60° north.
    let second = 1.0 / 3600.0;
    check(&terrain(), &[pixel_scale(second, second), tie_point(60.0), keys(&[[1024, 0, 1, 2]])], [15.5, 30.95]);
    check(&terrain(), &[tens(), tie_point(8_399_738.0), keys(&[[3072, 0, 1, 3857]])], [5.01, 5.0]);
}

#[test]
fn no_data_makes_holes() {
    let mut values = terrain();
    (values[9], values[70]) = (-88.8, f32::MIN);
    let file = floats(&values, &[pixel_scale(1.0, 1.0), Extra::Text(42_113, "-88.8000000000000043")]);
    assert_eq!(holes(&read("a.tif", file, NO_KEYS).unwrap()), [9, 70]);
}

#[test]
fn a_vertical_system_brings_a_scale_an_offset_and_a_direction() {
    let scaled = |sign: f32, system| {
        let values: Vec<i16> = terrain().iter().map(|height| ((sign * height - 7.0) * 100.0) as i16).collect();
        let place =
            [Extra::Doubles(33_550, vec![2.0, 2.0, 0.01]), Extra::Doubles(33_922, vec![0.0, 0.0, 0.0, 0.0, 0.0, 7.0])];
        let extras: Vec<Extra> = place.into_iter().chain([keys(&[[4096, 0, 1, system]])]).collect();
        read("a.tif", write::<GrayI16>(&values, &extras), NO_KEYS)
    };
    assert_terrain(scaled(1.0, 5703), [2.0; 2]);
    assert_terrain(scaled(-1.0, 5866), [2.0; 2]);
    // With no vertical system, the scale along z is ignored.
    assert_eq!(rules(&scaled(1.0, 0).unwrap()), ["height-unit"]);

    let depths: Vec<f32> = terrain().iter().map(|height| -height / 0.3048).collect();
    let name = Extra::Text(34_737, "UTM + Harbour depth (ft)|");
    let extras = [pixel_scale(2.0, 2.0), name, keys(&[[1026, 34_737, 25, 0], [4096, 0, 1, 32_767]])];
    assert_terrain(read("a.tif", floats(&depths, &extras), NO_KEYS), [2.0; 2]);
}

#[test]
fn a_guessed_unit_is_told_and_can_be_corrected() {
    let unit = |unit| HeightmapLayout { height_unit: Some(unit), ..NO_KEYS };
    let centimetres: Vec<f32> = terrain().iter().map(|height| 100.0 * height).collect();
    for (file, layout, cell) in [
        (floats(&terrain(), &[pixel_scale(10.0, 10.0), keys(&[[3076, 0, 1, 9003]])]), unit(HeightUnit::Metres), 3.048),
        (floats(&centimetres, &[pixel_scale(10.0, 10.0)]), unit(HeightUnit::Centimetres), 10.0),
    ] {
        assert_eq!(rules(&read("a.tif", &file, NO_KEYS).unwrap()), ["height-unit"]);
        assert!(read("a.tif", &file, layout).unwrap().guesses.is_empty());
        assert_terrain(read("a.tif", &file, layout), [cell; 2]);
    }
    let bare = floats(&terrain(), &[pixel_scale(10.0, 10.0), keys(&[[3072, 0, 1, 2227]])]);
    assert_eq!(rules(&read("a.tif", bare, NO_KEYS).unwrap()), ["cell"]);
}

#[test]
fn cylindrical_projections_are_scaled_however_they_are_named() {
    let cited = r#"ESRI PE String = PROJCS["a",PROJECTION["Mercator_Auxiliary_Sphere"],UNIT["Meter",1.0]]|"#;
    let with_text = |entry| [keys(&[entry]), Extra::Text(34_737, cited)];
    // All at 60° north.
    for (system, northing, cell) in [
        ([3073, 34_737, 87, 0], 8_399_738.0, [5.01, 5.0]),
        ([3072, 0, 1, 3395], 8_362_699.0, [5.01, 5.01]),
        ([3075, 0, 1, 7], 8_362_699.0, [5.01, 5.01]),
        ([3072, 0, 1, 4087], 6_679_169.0, [5.01, 10.01]),
    ] {
        let extras: Vec<Extra> =
            [pixel_scale(10.0, 10.0), tie_point(northing)].into_iter().chain(with_text(system)).collect();
        assert_terrain(read("a.tif", floats(&terrain(), &extras), NO_KEYS), cell);
    }
}

/// A file of images that are each one strip, from its bytes and its tags.
fn of_strips(images: &[(&[u8], &[(Tag, u16)])]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    for &(strip, tags) in images {
        let mut directory = encoder.image_directory().unwrap();
        let offset = directory.write_data(strip).unwrap() as u32;
        let size = [(Tag::ImageWidth, SAMPLES.x), (Tag::ImageLength, SAMPLES.y)];
        for (tag, value) in
            size.into_iter().chain([(Tag::StripOffsets, offset), (Tag::StripByteCounts, strip.len() as u32)])
        {
            directory.write_tag(tag, value).unwrap();
        }
        tags.iter().for_each(|&(tag, value)| directory.write_tag(tag, value).unwrap());
        directory.finish().unwrap();
    }
    file.into_inner()
}

const GREY_16: [(Tag, u16); 2] = [(Tag::BitsPerSample, 16), (Tag::PhotometricInterpretation, 1)];

#[test]
fn a_mask_makes_holes_from_within_the_file_or_beside_it() {
    let mut bits = [0xff; COLUMNS.div_ceil(8) * ROWS];
    bits[2 * COLUMNS.div_ceil(8) + 1] = 0b1011_1111;
    let heights = raw::bytes(&levels());
    let overview = [GREY_16[0], GREY_16[1], (Tag::NewSubfileType, 1)];
    let mask = [(Tag::BitsPerSample, 1), (Tag::PhotometricInterpretation, 4), (Tag::NewSubfileType, 4)];
    let file = of_strips(&[(&heights, &GREY_16), (&heights, &overview), (&bits, &mask)]);
    assert_eq!(holes(&read("a.tif", file, IN_METRES).unwrap()), [2 * COLUMNS + 9]);

    let mut bytes = [255; COLUMNS * ROWS];
    bytes[700] = 0;
    let beside = [("a.tif.msk", &write::<Gray8>(&bytes, &[])[..])];
    assert_eq!(holes(&Heightmap::from_bytes("a.tif", &floats(&terrain(), &[]), &beside, NO_KEYS).unwrap()), [700]);
}

#[test]
fn zstd_is_read_with_its_predictor_and_no_further_than_the_image() {
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};
    let mut steps = levels();
    for row in steps.chunks_mut(COLUMNS) {
        (1..COLUMNS).rev().for_each(|x| row[x] = row[x].wrapping_sub(row[x - 1]));
    }
    let tags = [GREY_16[0], GREY_16[1], (Tag::Compression, 50_000), (Tag::Predictor, 2)];
    let file = |bytes: &[u8]| of_strips(&[(&compress_to_vec(bytes, CompressionLevel::Fastest), &tags)]);
    let bytes = raw::bytes(&steps);
    assert_terrain(read("a.tif", file(&bytes), IN_METRES), [1.0; 2]);
    assert_terrain(read("a.tif", file(&[&bytes[..], &[0; 1 << 18]].concat()), IN_METRES), [1.0; 2]);
    assert_refused(read("a.tif", file(&bytes[..999]), IN_METRES), "truncated", "download it again");
}
