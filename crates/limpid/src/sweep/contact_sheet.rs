//! The contact sheet.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::Flaw;
use crate::failure::Failure;
use crate::html::{escaped, page};

/// One case, drawn.
pub(super) struct Tile {
    html: String,
    pub is_flawed: bool,
}

impl Tile {
    pub fn new(name: &str, scene_text: &str, picture: &RgbImage, flaws: &[Flaw]) -> Result<Self, Failure> {
        let mut jpeg = Vec::new();
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 85)).map_err(Failure::other)?;
        let (name, scene_text, jpeg) = (escaped(name), escaped(scene_text), BASE64_STANDARD.encode(jpeg));
        let faults: String = flaws.iter().map(|flaw| format!("<div class=\"fault\">{flaw}</div>")).collect();
        let html = format!(
            "<figure><img alt=\"{name}\" src=\"data:image/jpeg;base64,{jpeg}\">{faults}\
             <details><summary>{name}</summary><pre>{scene_text}</pre></details></figure>\n"
        );
        Ok(Self { html, is_flawed: !flaws.is_empty() })
    }
}

/// Those with flaws come first.
pub(super) fn html(mut tiles: Vec<Tile>, summary: &str) -> String {
    tiles.sort_by_key(|tile| !tile.is_flawed);
    let (summary, tiles) = (escaped(summary), tiles.into_iter().map(|tile| tile.html).collect::<String>());
    let body = format!("<p>{summary}. Open a caption for its scene.</p>\n<div class=\"sheet\">\n{tiles}</div>");
    page("Limpid sweep", &body)
}
