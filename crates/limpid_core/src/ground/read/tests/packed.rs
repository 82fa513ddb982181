//! Gzip, SRTM tiles, web maps' tiles, and files in memory.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;
use crate::HeightEncoding;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_is_read_gzipped_and_from_memory() {
    let layout = HeightmapLayout { samples: Some(SAMPLES), cell: Some(Vec2::ONE), ..IN_METRES };
    for (name, bytes) in every_format() {
        let (packed_name, packed) = (format!("{name}.GZ"), gzip(&bytes));
        assert_terrain(read(&packed_name, &packed, layout), [1.0; 2]);
        assert_terrain(Heightmap::from_bytes(name, &bytes, &[], layout), [1.0; 2]);
        let members = [gzip(&bytes[..500]), gzip(&bytes[500..])].concat();
        assert_terrain(Heightmap::from_bytes(&packed_name, &members, &[], layout), [1.0; 2]);
        // A browser may have unpacked it already.
        assert_terrain(read(&packed_name, &bytes, layout), [1.0; 2]);
        assert_refused(read(&packed_name, &packed[..packed.len() / 2], layout), "truncated", "download it again");
    }
}

#[test]
fn a_gzip_past_the_limit_is_refused_from_its_trailer() {
    // Nothing here can be unpacked, so only the trailer can give the answer.
    let file = [&gzip(&[])[..10], &[0xff; 3 << 20], &(2_u32 << 30).to_le_bytes()].concat();
    assert_refused(read("a.asc.gz", file, NO_KEYS), "more than 1100 MiB", "crop");
}

#[test]
fn an_srtm_tile_takes_its_cells_from_its_name() {
    let mut heights: Vec<i16> = (0..61 * 61).map(|index| hill(index % 61, index / 61) as i16 - 20).collect();
    heights[500] = i16::MIN;
    let file: Vec<u8> = heights.iter().flat_map(|height| height.to_be_bytes()).collect();
    // A minute of arc at 60.5° north, and at 0.5° south.
    for (name, cell) in [("N60W072.hgt", [916.0, 1857.0]), ("tile_s01e018.SRTMGL1.HGT", [1855.0, 1843.0])] {
        let map = read(name, &file, NO_KEYS).unwrap();
        assert!(map.cell().abs_diff_eq(cell.into(), 1.0), "{map:?}");
        assert!(holes(&map) == [500] && map.heights()[..500].iter().zip(&heights).all(|(a, &b)| *a == f32::from(b)));
    }
    assert_refused(read("a.hgt", &file, NO_KEYS), "no latitude", "`cell`");
    assert_refused(read("N60W072.hgt", &file[2..], NO_KEYS), "no square", "download it again");
}

#[test]
fn a_web_maps_tile_is_unpacked_and_takes_its_cells_from_its_path() {
    let tile =
        |pixel: [u8; 3]| images::png(UVec2::splat(4), ::png::ColorType::Rgb, ::png::BitDepth::Eight, &pixel.repeat(16));
    for (encoding, pixel, height) in
        [(HeightEncoding::Terrarium, [137, 219, 64], 2523.25), (HeightEncoding::Mapbox, [1, 134, 35], -12.5)]
    {
        let layout = HeightmapLayout { encoding: Some(encoding), ..NO_KEYS };
        let load = |name| Heightmap::from_bytes(name, &tile(pixel), &[], layout).unwrap();
        // This tile lies at 60° north, and is 306.6 m wide.
        for map in ["tiles/16/9/19031.png", "map_16-9-19031@2x.png"].map(load) {
            assert!(map.heights() == [height; 16] && map.guesses.is_empty());
            assert!(map.cell().abs_diff_eq(Vec2::splat(76.6), 0.2), "{map:?}");
        }
        assert_eq!(rules(&load("2/9/1.png")), ["cell"]);
        assert_refused(read("a.png", tile(pixel), NO_KEYS), "coloured", "`encoding`");
        assert_refused(read("a.png", images::grey_png(&levels()), layout), "not 8-bit RGB", "remove `encoding`");
        assert_refused(read("a.asc", "-", layout), "no effect", "remove `encoding`");
    }
}
