//! What a file that is dropped on the window becomes.

use std::path::Path;

use limpid_core::{Heightmap, HeightmapLayout};

use super::dialogs::Leaving;
use super::{Editor, Tab, paths, tree};
use crate::failure::Failure;
use crate::scene::Scene;
use crate::spawn::check_sky;

/// For a heightmap that does not say what its values stand for, m.
const GUESSED_HEIGHTS: [f64; 2] = [-16.0, 16.0];

impl Editor {
    /// Takes in a model, a heightmap, a sky or a preset, or opens a scene, by the file's ending.
    pub fn take_in(&mut self, file: &Path) {
        let name = paths::name_from(self.document.path(), file);
        self.document.end_step();
        let read_heights = || Heightmap::read(file, HeightmapLayout::default());
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        // An EXR in colour that is twice as wide as it is high is a sky.
        let is_sky = extension == "hdr" || (extension == "exr" && read_heights().is_err() && check_sky(file).is_ok());
        match extension.as_str() {
            "toml" if paths::is_preset(file) && self.body_count() > 0 => {
                self.document.link(self.body, file, self.taking)
            }
            "toml" => self.ask_to_leave(Leaving::Open(file.to_owned())),
            "glb" | "gltf" => {
                let place = self.add_item(&[], "object");
                self.document.set(&place, "model", name);
                self.tab = Tab::Scene;
            }
            _ if is_sky => {
                self.document.set(&[("sky", 0)], "kind", "hdr");
                self.document.set(&[("sky", 0)], "file", name);
                // The photograph has a sun of its own.
                self.document.remove(&[], "sun");
                self.tab = Tab::Weather;
            }
            "png" | "exr" | "tif" | "tiff" | "asc" | "txt" | "hgt" | "raw" | "r8" | "r16" | "r32" | "f32" | "gz" => {
                let place = [("terrain", 0)];
                // The keys that describe the former file.
                let terrain = Scene::CONTROLS.iter().filter(|it| it.key == "terrain").flat_map(|it| it.keys());
                let stale: Vec<&str> = terrain.filter(|it| it.way == 2 && it.key != "file").map(|it| it.key).collect();
                self.document.edit(&place, |table| stale.iter().for_each(|it| _ = table.remove(it)));
                self.document.set(&place, "file", name);
                if read_heights().is_err_and(|error| error.remedy.contains("set `heights")) {
                    self.document.set(&place, "heights", tree::list(GUESSED_HEIGHTS));
                    self.tell("The file does not say how high it is: check Heights and Cell.".to_owned());
                }
                self.tab = Tab::Scene;
            }
            _ => {
                let remedy = "use a model (.glb, .gltf), a sky (.hdr, .exr), a heightmap (.png, .exr, .tif, .hgt, .asc, .raw) or a .toml file";
                self.report(Err(Failure::usage(format!("{} is of no kind that Limpid reads", file.display()), remedy)));
            }
        }
    }
}
