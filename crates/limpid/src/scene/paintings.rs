//! The maps that a scene names.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use bevy::math::uvec2;
use limpid_core::keys::Table;
use limpid_core::{InputError, Painting};

/// Decodes each file once, however many bodies or influences name it.
#[derive(Default)]
pub(super) struct Paintings(HashMap<PathBuf, Painting>);

impl Paintings {
    /// Decodes the file that a key of `table` names, if it names one.
    pub fn named_by(&mut self, table: Table, key: &str, path: Option<PathBuf>) -> Result<Option<Painting>, InputError> {
        path.map(|path| self.read(&path).map_err(|(cause, remedy)| table.error_at(key, cause, remedy))).transpose()
    }

    /// The error is a cause and a remedy.
    fn read(&mut self, path: &Path) -> Result<Painting, (String, String)> {
        if !self.0.contains_key(path) {
            self.0.insert(path.to_owned(), decode_map(path)?);
        }
        Ok(self.0[path].clone())
    }
}

/// The error is a cause and a remedy.
pub(crate) fn decode_map(path: &Path) -> Result<Painting, (String, String)> {
    let unusable = |cause: &dyn Display| {
        let remedy = format!("check its path, and save it as a PNG of at most {0} × {0}", Painting::MAX_SIDE);
        (format!("{} cannot be used as a map: {cause}", path.display()), remedy)
    };
    let (width, height) = image::image_dimensions(path).map_err(|error| unusable(&error))?;
    if width.max(height) > Painting::MAX_SIDE {
        return Err(unusable(&format!("it has {width} × {height} pixels")));
    }
    let image = image::open(path).map_err(|error| unusable(&error))?.into_rgba8();
    Painting::new(uvec2(image.width(), image.height()), |column, row| image.get_pixel(column, row).0)
        .map_err(|error| unusable(&error))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use image::RgbaImage;

    use super::*;

    #[test]
    fn a_file_is_decoded_once_and_a_large_one_never() {
        let folder = tempfile::tempdir().unwrap();
        let [small, large] = ["small.png", "large.png"].map(|name| folder.path().join(name));
        RgbaImage::new(2, 2).save(&small).unwrap();
        RgbaImage::new(4097, 1).save(&large).unwrap();

        let mut paintings = Paintings::default();
        let (first, second) = (paintings.read(&small).unwrap(), paintings.read(&small).unwrap());
        assert!(Arc::ptr_eq(first.texels(), second.texels()));
        assert!(paintings.read(&large).unwrap_err().0.contains("4097 × 1 pixels"));
    }
}
