//! The sizes of textures, and whether their colour spaces suit their uses.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use limpid_core::{InputError, Painting};

use super::Findings;
use crate::walk::name_of;

/// Words that say what a texture is for, in the names that artists' tools give.
const COLOR_WORDS: [&str; 8] = ["albedo", "basecolor", "color", "colour", "col", "diff", "diffuse", "emissive"];
const DATA_WORDS: [&str; 13] =
    ["normal", "nor", "nrm", "flow", "height", "mask", "rough", "roughness", "metallic", "arm", "orm", "ao", "noise"];

/// By each texture's canonical path: the path to show, and whether the water reads it as data rather than colour.
#[derive(Default)]
pub(super) struct Uses(BTreeMap<PathBuf, (PathBuf, bool)>);

struct Header {
    size: [u32; 2],
    /// `None` where the file does not say.
    is_srgb: Option<bool>,
}

pub(super) fn is_texture(path: &Path) -> bool {
    [".png", ".jpg", ".jpeg", ".ktx2"].iter().any(|ending| name_of(path).ends_with(ending))
}

impl Uses {
    pub fn add_loose(&mut self, path: &Path) -> &mut bool {
        &mut self.0.entry(path.canonicalize().unwrap_or_else(|_| path.into())).or_insert((path.into(), false)).1
    }

    pub fn add_map(&mut self, path: &Path) {
        *self.add_loose(path) = true;
    }

    pub fn check(self, findings: &mut Findings) {
        for (path, is_map) in self.0.into_values() {
            match header_of(&path) {
                Ok(header) => check(&path, is_map, &header, findings),
                Err(error) => findings
                    .refuse("invalid", InputError::new(&path, format!("cannot be read: {error}"), "export it again")),
            }
        }
    }
}

fn check(path: &Path, is_map: bool, header: &Header, findings: &mut Findings) {
    let name = name_of(path);
    // In `rock_color_mask.png`, the last such word decides.
    let mut words = name.rsplit(|letter: char| !letter.is_alphabetic());
    let role = words.find(|word| COLOR_WORDS.contains(word) || DATA_WORDS.contains(word));
    let is_data = is_map || role.is_some_and(|word| DATA_WORDS.contains(&word));

    let ([width, height], most) = (header.size, Painting::MAX_SIDE);
    if width.max(height) > most && role != Some("height") {
        let cause = format!("it is {width} × {height}, which takes {} MiB uncompressed", mebibytes(header.size));
        findings.warn("texture-size", InputError::new(path, cause, format!("scale it down to {most} a side or less")));
    }
    let meta = PathBuf::from([path.as_os_str(), ".meta".as_ref()].into_iter().collect::<std::ffi::OsString>());
    let marks = [(path, header.is_srgb), (&meta, srgb_in_meta(&meta))];
    for (file, is_srgb) in marks {
        let (cause, remedy) = match (is_srgb, is_data) {
            (Some(true), true) => (
                "it holds data but is marked as sRGB, so whatever heeds the mark will bend its values",
                "export it as linear or non-colour data, and set `is_srgb: false` in any .meta file",
            ),
            (Some(false), false) if role.is_some() => (
                "it holds colour but is marked as linear, so it will look pale or banded",
                "export it as sRGB, and set `is_srgb: true` in any .meta file",
            ),
            _ => continue,
        };
        findings.warn("color-space", InputError::new(file, cause, remedy));
    }
}

fn mebibytes([width, height]: [u32; 2]) -> u64 {
    (u64::from(width) * u64::from(height)) >> 18
}

fn header_of(path: &Path) -> Result<Header, Box<dyn std::error::Error>> {
    let name = name_of(path);
    if name.ends_with(".png") {
        let reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
        let info = reader.info();
        // The gamma of sRGB is about 0.45.
        let is_srgb = info.gamma().map(|gamma| gamma.into_value() < 0.9);
        Ok(Header { size: info.size().into(), is_srgb })
    } else if name.ends_with(".ktx2") {
        let reader = ktx2::Reader::new(fs::read(path)?).map_err(|error| format!("{error:?}"))?;
        let is_srgb = reader.transfer_function().map(|it| it == ktx2::TransferFunction::SRGB);
        Ok(Header { size: [reader.header().pixel_width, reader.header().pixel_height], is_srgb })
    } else {
        Ok(Header { size: image::image_dimensions(path)?.into(), is_srgb: None })
    }
}

/// What Bevy's settings for the asset say.
fn srgb_in_meta(path: &Path) -> Option<bool> {
    let text = fs::read_to_string(path).ok()?;
    Some(text.split_once("is_srgb:")?.1.trim_start().starts_with("true"))
}
