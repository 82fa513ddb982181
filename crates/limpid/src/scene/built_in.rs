//! The scenes that the binary carries, and the choice between them and a file.

use std::path::Path;

use bevy_limpid::Tier;
use limpid_core::InputError;
use limpid_core::keys::read_text;

use super::Scene;

impl Scene {
    /// The name and the text of every built-in scene.
    pub const BUILT_IN: [(&'static str, &'static str); 21] = [
        ("calm", include_str!("../../scenes/calm.toml")),
        ("moderate", include_str!("../../scenes/moderate.toml")),
        ("storm", include_str!("../../scenes/storm.toml")),
        ("lagoon", include_str!("../../scenes/lagoon.toml")),
        ("underwater", include_str!("../../scenes/underwater.toml")),
        ("night", include_str!("../../scenes/night.toml")),
        ("beach", include_str!("../../scenes/beach.toml")),
        ("surf", include_str!("../../scenes/surf.toml")),
        ("lake", include_str!("../../scenes/lake.toml")),
        ("river", include_str!("../../scenes/river.toml")),
        ("waterfall", include_str!("../../scenes/waterfall.toml")),
        ("flood", include_str!("../../scenes/flood.toml")),
        ("wake", include_str!("../../scenes/wake.toml")),
        ("rain", include_str!("../../scenes/rain.toml")),
        ("harbour", include_str!("../../scenes/harbour.toml")),
        ("stylized", include_str!("../../scenes/stylized.toml")),
        ("desktop", include_str!("../../scenes/desktop.toml")),
        ("mobile", include_str!("../../scenes/mobile.toml")),
        ("vr", include_str!("../../scenes/vr.toml")),
        ("bench-open", include_str!("../../scenes/bench-open.toml")),
        ("bench-shore", include_str!("../../scenes/bench-shore.toml")),
    ];

    /// Reads the built-in scene of this name, or else the file at this path.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::load_for(name_or_path.as_ref(), None)
    }

    /// Reads a scene as [`Self::load`] does. `tier` overrides the scene's own.
    pub fn load_for(name_or_path: &Path, tier: Option<Tier>) -> Result<Self, InputError> {
        Self::parse_after(None, &Self::text_of(name_or_path)?, name_or_path, tier)
    }

    /// The text of the built-in scene of this name.
    pub(crate) fn built_in(name: &Path) -> Option<&'static str> {
        Self::BUILT_IN.iter().find(|(own, _)| name.as_os_str() == *own).map(|(_, text)| *text)
    }

    /// The text that [`Self::load`] reads.
    pub fn text_of(path: &Path) -> Result<String, InputError> {
        if let Some(text) = Self::built_in(path) {
            return Ok(text.to_owned());
        }
        if matches!(path.try_exists(), Ok(false)) {
            let names = Self::BUILT_IN.map(|(name, _)| name).join(", ");
            let remedy = format!("give the path of a .toml file, or one of {names}");
            return Err(InputError::new(path, "there is no such file or built-in scene", remedy));
        }
        read_text(path)
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::Vec3;

    use super::*;

    #[test]
    fn every_built_in_scene_loads_and_has_water() {
        for (name, _) in Scene::BUILT_IN {
            let scene = Scene::load(name).unwrap();
            assert!(scene.ocean.is_some() || !scene.inland.is_empty(), "{name}");
        }
    }

    #[test]
    fn the_benchmarks_share_their_sun_wind_and_posts() {
        let [open, shore] = ["bench-open", "bench-shore"].map(|name| Scene::load(name).unwrap());
        assert!(open.sun.unwrap().direction().abs_diff_eq(Vec3::new(-0.8, 0.5, -0.5).normalize(), 1e-4));
        assert_eq!((open.sun, &open.ocean, &open.objects[..]), (shore.sun, &shore.ocean, &shore.objects[..4]));
    }

    #[test]
    fn the_top_of_the_sand_is_the_benchmark_slope() {
        let sand = Scene::load("bench-shore").unwrap().objects.pop().unwrap();
        for side in [-1.0, 1.0] {
            let from_centre = sand.rotation * (0.5 * sand.size.unwrap() * Vec3::new(side, 1.0, side));
            let corner = sand.position.as_vec3() + from_centre;
            assert!(corner.abs_diff_eq(Vec3::new(64.0 * side, -3.0 + 0.08 * 64.0 * side, 64.0 * side), 1e-3));
        }
    }
}
