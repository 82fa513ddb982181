//! No edit, crash or change from outside loses an artist's work.

use std::fs;
use std::path::Path;

use bevy_egui::egui::{Key, Modifiers};
use limpid::scene::Scene;

use super::{BY_HAND, User, opened};
use crate::Folder;

const LEVEL: &str = "\
[weather]
wind_speed = 11 # tuned for the regatta
# Matches the sky's painting
cloud_cover = 0.3

[[water]]
[water.waves]
swell = [{ height = 1.7, period = 9 }] # the surf break needs this

# From the concept art
[water.optics]
color = '#204050' # do not brighten
";

impl User {
    fn with_recovery(path: impl AsRef<Path>, folder: &Folder) -> Self {
        let mut user = Self::opening(path);
        user.editor.keep_recovery_in(folder.0.path().join("recovery"));
        user.send([]);
        user
    }

    /// The first thing with this text, where [`Self::click`] takes the last.
    fn click_first(&mut self, text: &str) {
        let at = self.seen.iter().find(|(seen, _)| seen == text).unwrap().1.center();
        self.drag(at, at);
    }

    fn choppiness(&self) -> f32 {
        self.scene().ocean.unwrap().state.waves.choppiness
    }
}

#[test]
fn work_that_a_crash_cut_off_is_offered_at_the_next_start_until_it_is_saved() {
    let (folder, path, _) = opened(BY_HAND);
    let mut crashing = User::with_recovery(&path, &folder);
    crashing.slide("Choppiness");
    let choppiness = crashing.choppiness();
    assert!(!User::with_recovery(&path, &folder).sees("Recover"), "that editor is still running");
    drop(crashing);

    User::with_recovery(&path, &folder).click("Later");
    fs::write(&path, BY_HAND.replace("1.50", "4")).unwrap();
    let mut user = User::with_recovery("calm", &folder);
    assert!(user.sees("bay.toml"));
    user.click("Recover");
    assert!(user.choppiness() == choppiness && user.editor.document.is_unsaved());
    user.press(Modifiers::COMMAND, Key::S);
    let saved = Scene::load(&path).unwrap().ocean.unwrap();
    assert_eq!((saved.level, saved.state.waves.choppiness), (4.0, choppiness));
    assert_eq!(folder.0.path().join("recovery").read_dir().unwrap().count(), 0);
}

#[test]
fn work_that_was_given_up_is_not_offered() {
    let folder = Folder::with(&[]);
    User::with_recovery("calm", &folder).slide("Wind force");
    let mut user = User::with_recovery("calm", &folder);
    user.click("Delete them");
    user.slide("Wind force");
    user.press(Modifiers::NONE, Key::Escape);
    user.click("Discard");
    drop(user);
    assert!(!User::with_recovery("calm", &folder).sees("Recover"));
}

#[test]
fn a_scene_that_cannot_be_drawn_opens_in_every_panel_and_one_that_is_not_toml_is_left_alone() {
    for text in [
        "terrain.procedural = 'lake'\n[[water]]\nshape = 'lake'\nradius = 5\nlevel = -90",
        "[weather]\nbeufort = 5",
        "water = 5\nsun = 'high'\nobject = [1, 2]\ncamera = []",
        "[[water]]\nshape = 'river'\npath = [1, [2], 'a']\nwidth = nan\nwaves = 3\npreset = 'gone.water.toml'",
    ] {
        let (_folder, _, mut user) = opened(text);
        ["Scene", "Quality", "Compare", "Weather", "Water"].into_iter().for_each(|tab| user.click(tab));
        assert!(user.editor.document.scene(None).is_err() && user.text() == text, "{}", user.text());
    }
    for (text, error) in [("[[water]\nlevel = 8", "line 1"), ("", "is empty"), ("format = 99", "newer")] {
        let (_folder, path, mut user) = opened(text);
        user.press(Modifiers::COMMAND, Key::S);
        user.click("Cancel");
        assert!(user.sees(error) && fs::read_to_string(&path).unwrap() == text);
        fs::write(&path, BY_HAND).unwrap();
        user.wait_for_disk();
        assert!(user.text() == BY_HAND && !user.sees(error));
    }
}

#[test]
fn a_broken_preset_opens_and_can_be_mended() {
    let folder = Folder::with(&[("a.water.toml", "waves.choppiness = 9")]);
    let path = folder.0.path().join("a.water.toml");
    let mut user = User::opening(&path);
    assert!(user.editor.document.scene(None).is_err());
    user.slide("Choppiness");
    user.press(Modifiers::COMMAND, Key::S);
    assert!(user.choppiness() < 1.5 && !user.editor.document.is_unsaved());
}

#[test]
fn the_stylized_values_outlast_the_physical_look_even_through_a_save() {
    let painted = "stylized.shallow_range = 4 # by eye\n";
    for text in [format!("[[water]]\n{painted}"), "[[water]]\npreset = 'painted.water.toml'\n".to_owned()] {
        let folder = Folder::with(&[("bay.toml", &text), ("painted.water.toml", painted)]);
        let path = folder.0.path().join("bay.toml");
        let mut user = User::opening(&path);
        user.click("Physical");
        assert!(user.scene().ocean.unwrap().look.stylized.is_none() && user.sees("Jerlov"));
        user.press(Modifiers::COMMAND, Key::S);
        let mut user = User::opening(&path);
        user.click("Stylized");
        assert_eq!(user.text(), text);
    }
}

#[test]
fn what_a_switch_or_a_choice_takes_out_comes_back_with_it() {
    let (_folder, _, mut user) = opened(&format!("{LEVEL}[sun]\nazimuth_deg = 10"));
    let before = user.scene();
    user.click_first("Jerlov");
    assert_ne!(user.scene(), before);
    user.click_first("Color");
    user.click_first("Weather");
    user.click_first("On");
    assert!(user.scene().sun.is_none());
    user.click_first("On");
    assert_eq!(user.scene(), before);

    let (_folder, _, mut user) = opened("[[water]]\nshape = 'lake'\nradius = 7\nlevel = 2");
    let before = user.scene();
    for shape in ["river", "ocean", "lake"] {
        user.editor.document.set(&[("water", 0)], "shape", shape);
    }
    assert_eq!(user.scene(), before);
}

#[test]
fn trying_presets_and_weathers_keeps_the_levels_sea_and_every_comment() {
    let (folder, _, mut user) = opened(LEVEL);
    let before = user.scene().ocean.unwrap();
    let assert_kept = |user: &User| {
        assert_eq!(user.scene().ocean.unwrap().state, before.state);
        let text = user.text();
        assert!(LEVEL.lines().filter_map(|line| line.split_once("# ")).all(|(_, it)| text.contains(it)), "{text}");
    };
    for preset in ["Storm", "Stylized", "Pool"] {
        user.click_first(preset);
        assert_kept(&user);
    }
    assert_ne!(user.scene().ocean.unwrap().optics, before.optics);
    user.editor.take_in(&folder.0.path().join("sub/a.water.toml"));
    user.press(Modifiers::NONE, Key::Num4);
    assert!(user.scene().weather.rain_mm_per_hour > 0.0 && user.scene().weather.cloud_cover == 1.0);
    assert_eq!(user.scene().weather.wind.speed, 11.0);
    assert_eq!(user.scene().ocean.unwrap().state.waves.swell, before.state.waves.swell);

    // A scene with no wind of its own takes the weather's.
    let (_folder, _, mut user) = opened(BY_HAND);
    user.press(Modifiers::NONE, Key::Num4);
    assert_eq!(user.scene().weather.wind, bevy_limpid::Weather::storm().wind);
}

#[test]
fn saving_keeps_what_others_have_changed_and_undo_does_not_take_it_back() {
    let (_folder, path, mut user) = opened(BY_HAND);
    user.slide("Choppiness");
    let choppiness = user.choppiness();
    let theirs = BY_HAND.replace("1.50", "9 # raised") + "[[object]]\r\n";
    fs::write(&path, &theirs).unwrap();
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs.replace("0.5 #", &format!("{choppiness} #")));
    user.click("Undo");
    assert_eq!(user.text(), theirs);
}

#[test]
fn a_key_that_both_have_changed_is_asked_about_and_the_rest_are_merged() {
    for answer in ["Replace", "Keep mine", "Use the file's"] {
        let (_folder, path, mut user) = opened(BY_HAND);
        user.slide("Choppiness");
        let mine = user.choppiness();
        fs::write(&path, BY_HAND.replace("1.50", "9").replace("0.5 #", "0.1 #")).unwrap();
        user.press(Modifiers::COMMAND, Key::S);
        assert!(user.sees("waves.choppiness") && fs::read_to_string(&path).unwrap().contains("0.1 #"));
        if answer != "Replace" {
            user.click("Cancel");
        }
        user.click(answer);
        user.press(Modifiers::COMMAND, Key::S);
        let saved = Scene::load(&path).unwrap().ocean.unwrap();
        let expected = if answer == "Use the file's" { 0.1 } else { mine };
        assert_eq!((saved.level, saved.state.waves.choppiness), (9.0, expected), "{answer}");
    }
}
