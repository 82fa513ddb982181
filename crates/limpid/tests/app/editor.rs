//! The editor's own panels, driven by clicks and keys with no window.

mod keeping;
mod live;

use std::fs;
use std::path::{Path, PathBuf};

use bevy::math::{DMat4, DVec3};
use bevy_egui::egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, pos2, vec2};
use limpid::editor::{Editor, LIBRARY, Live, Request};
use limpid::scene::Scene;

use crate::Folder;

pub struct User {
    context: Context,
    pub editor: Editor,
    live: Live,
    /// Each text on the screen, and each handle as "handle".
    seen: Vec<(String, Rect)>,
    frames: u32,
}

impl User {
    /// The camera looks straight down on 100 m.
    pub fn opening(path: impl AsRef<Path>) -> Self {
        let clip_from_world = DMat4::orthographic_rh(-50.0, 50.0, -50.0, 50.0, 200.0, 0.0)
            * DMat4::look_at_rh(DVec3::Y * 100.0, DVec3::ZERO, DVec3::NEG_Z);
        let live = Live { clip_from_world, ..Live::default() };
        let mut user = Self {
            context: Context::default(),
            editor: Editor::open(path.as_ref()).unwrap(),
            live,
            seen: Vec::new(),
            frames: 0,
        };
        user.send([]);
        user
    }

    /// Each event has a frame, and the screen then settles.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events.into_iter().map(Some).chain([None, None, None]) {
            self.frames += 1;
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1400.0, 1600.0)));
            let input = RawInput {
                screen_rect,
                time: Some(0.2 * f64::from(self.frames)),
                events: event.into_iter().collect(),
                ..RawInput::default()
            };
            let output = self.context.run_ui(input, |ui| self.editor.show(ui, &mut self.live));
            let seen = output.shapes.into_iter().filter_map(|it| match it.shape {
                Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
                Shape::Circle(circle) if circle.fill.r() > circle.fill.b() => {
                    Some(("handle".into(), circle.visual_bounding_rect()))
                }
                _ => None,
            });
            self.seen = seen.collect();
        }
    }

    /// The one on top.
    #[track_caller]
    fn find(&self, text: &str) -> Pos2 {
        let found = self.seen.iter().rfind(|(seen, _)| seen == text);
        found
            .unwrap_or_else(|| panic!("no `{text}` among {:?}", self.seen.iter().map(|it| &it.0).collect::<Vec<_>>()))
            .1
            .center()
    }

    fn sees(&self, part: &str) -> bool {
        self.seen.iter().any(|(seen, _)| seen.contains(part))
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let way = [0.5, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share))).into_iter().filter(|_| from != to);
        self.send(
            [Event::PointerMoved(from), button(from, true)]
                .into_iter()
                .chain(way)
                .chain([button(to, false), Event::PointerGone]),
        );
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.drag(self.find(text), self.find(text));
    }

    /// Drags the slider in the row that has this label.
    #[track_caller]
    pub fn slide(&mut self, label: &str) {
        self.drag(pos2(200.0, self.find(label).y), pos2(250.0, self.find(label).y));
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    pub fn enter(&mut self, text: impl AsRef<Path>) {
        self.send([Event::Text(text.as_ref().display().to_string())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn wait_for_disk(&mut self) {
        std::thread::sleep(std::time::Duration::from_millis(450));
        self.editor.look_at_disk();
        self.send([]);
    }

    fn text(&self) -> String {
        self.editor.document.text().to_owned()
    }

    #[track_caller]
    fn scene(&self) -> Scene {
        Scene::parse(&self.text(), self.editor.document.path())
            .unwrap_or_else(|error| panic!("{error}\n{}", self.text()))
    }
}

const BY_HAND: &str = "# My bay\r\n[[water]]   # the sea\r\nlevel = 1.50\r\n# How sharp\r\nwaves.choppiness = 0.5 # not too\r\n\r\n[sun]\r\nazimuth_deg=10\r\n";

fn opened(text: &str) -> (Folder, PathBuf, User) {
    let folder = Folder::with(&[
        ("bay.toml", text),
        ("sub/a.water.toml", "# Mine\n[waves]\nfetch_km = 3 # short\nswell = [{ height = 2 }]\n"),
    ]);
    let path = folder.0.path().join("bay.toml");
    (folder, path.clone(), User::opening(path))
}

#[test]
fn a_drag_is_one_step_of_undo_and_saving_keeps_all_that_was_written_by_hand() {
    let (_folder, path, mut user) = opened(BY_HAND);
    assert!(!user.editor.document.is_unsaved());
    user.slide("Choppiness");
    let choppiness = user.scene().ocean.unwrap().state.waves.choppiness;
    assert!(choppiness > 0.6);
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.text(), BY_HAND);
    user.click("Redo");
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), BY_HAND.replace("0.5 #", &format!("{choppiness} #")));
    assert!(!user.editor.document.is_unsaved() && User::opening(path).scene() == user.scene());
}

#[test]
fn every_preset_fits_every_spelling_of_a_body_and_two_can_be_blended() {
    for text in [
        BY_HAND,
        "water = [{ optics = { jerlov = 'III' }, waves = { swell = { height = 1 } } }]",
        "[water]\nshape = 'lake'\nradius = 9\n[[water.waves.gerstner]]\n[water.stylized]",
    ] {
        let (_folder, _, mut user) = opened(text);
        let titles =
            ["Calm lake", "Moderate sea", "Storm", "Tropical lagoon", "Muddy river", "Swamp", "Pool", "Stylized"];
        user.click("With the preset's waves and wind");
        for (title, sample) in titles.into_iter().zip(&LIBRARY) {
            let at = user.seen.iter().find(|(seen, _)| seen == title).unwrap().1.center();
            user.drag(at, at);
            let (scene, preset) =
                (user.scene(), limpid_core::format::Preset::parse(sample.text, "a".as_ref()).unwrap());
            let optics = scene.ocean.as_ref().map_or_else(|| scene.inland[0].optics, |it| it.optics);
            assert!(
                optics == preset.optics.optics() && scene.looks().all(|it| it.stylized == preset.stylized),
                "{title}"
            );
            assert!(scene.ocean.is_none_or(|it| it.state.waves == preset.waves), "{title}");
        }
        user.click("Blend two presets");
        user.drag(
            pos2(60.0, user.find("0.5").y.min(user.find("From").y + 25.0)),
            pos2(120.0, user.find("From").y + 25.0),
        );
        assert!((1.1..1.9).contains(&user.scene().weather.wind.force()), "{}", user.text());
    }
}

#[test]
fn opening_every_panel_of_every_built_in_scene_changes_nothing() {
    for (name, _) in Scene::BUILT_IN {
        let mut user = User::opening(name);
        ["Scene", "Quality", "Compare", "Weather", "Water"].into_iter().for_each(|tab| user.click(tab));
        assert!(!user.editor.document.is_unsaved(), "{name}");
    }
}

#[test]
fn an_edit_overrides_a_linked_preset_and_saving_the_preset_keeps_its_comments() {
    let (folder, _, mut user) = opened("[[water]]\npreset = 'sub/a.water.toml'\n");
    user.click("Swell (1)");
    user.slide("Period");
    let waves = user.scene().ocean.unwrap().state.waves;
    assert!(waves.fetch_km == Some(3.0) && waves.swell[0].height == 2.0 && waves.swell[0].period != 10.0);
    assert!(!user.text().contains("fetch_km"));

    user.click("Save preset…");
    user.press(Modifiers::NONE, Key::Enter);
    user.click("Replace");
    let saved = fs::read_to_string(folder.0.path().join("sub/a.water.toml")).unwrap();
    assert!(saved.starts_with("# Mine\n[waves]\nfetch_km = 3 # short\n") && saved.contains("period"), "{saved}");
    assert!(!user.text().contains("swell") && user.scene().ocean.unwrap().state.waves == waves);

    // The preset is still found from another folder.
    user.click("Save scene as…");
    user.enter("sub/moved");
    assert_eq!(Scene::load(folder.0.path().join("sub/moved.toml")).unwrap().ocean.unwrap().state.waves, waves);
}

#[test]
fn a_preset_that_is_opened_alone_is_what_is_saved() {
    let (folder, ..) = opened(BY_HAND);
    let path = folder.0.path().join("sub/a.water.toml");
    let mut user = User::opening(&path);
    user.slide("Choppiness");
    user.press(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(path).unwrap().contains("choppiness") && !user.editor.document.is_unsaved());
}

#[test]
fn a_file_is_followed_but_never_into_a_broken_edit() {
    let (_folder, path, mut user) = opened(BY_HAND);
    fs::write(&path, "[[water]]\nlevel = 7").unwrap();
    user.wait_for_disk();
    fs::write(&path, "[[water]\nlevel = 8").unwrap();
    user.wait_for_disk();
    assert!(user.scene().ocean.unwrap().level == 7.0 && user.sees("bay.toml, line 1"));

    user.slide("Choppiness");
    user.press(Modifiers::COMMAND, Key::S);
    user.click("Cancel");
    assert!(user.text().contains("choppiness") && fs::read_to_string(&path).unwrap().ends_with('8'));
}

#[test]
fn quitting_asks_first_and_a_failed_save_loses_nothing() {
    let mut user = User::opening("calm");
    user.slide("Wind force");
    user.press(Modifiers::NONE, Key::Escape);
    user.click("Save");
    user.enter("/no/such/folder/sea");
    assert!(user.sees("cannot write") && user.editor.requests.is_empty() && user.editor.document.is_unsaved());
    user.click("Close");
    user.press(Modifiers::NONE, Key::Escape);
    user.click("Discard");
    assert!(user.editor.requests == [Request::Quit]);
}

#[test]
fn a_handle_moves_a_rivers_point_and_a_dropped_file_joins_the_scene() {
    let (folder, _, mut user) = opened("[[water]]\nshape = 'river'\npath = [[0, 2, -20], [0, 1, 0]]\n");
    let from = user.find("handle");
    user.drag(from, from + vec2(0.1 * user.editor.picture_size.x as f32, 0.0));
    assert!(user.text().contains("path = [[0, 2, -20], [10, 1, 0]]"), "{}", user.text());

    let path = folder.0.path().join("sub/hill.png");
    image::GrayImage::from_fn(8, 8, |x, _| [20 * x as u8].into()).save(&path).unwrap();
    user.editor.take_in(&path);
    assert_eq!(user.scene().terrain.unwrap().heightmap.samples().x, 8);
    for name in ["boat.GLB", "sky.hdr"] {
        fs::write(folder.0.path().join(name), "-").unwrap();
        user.editor.take_in(&folder.0.path().join(name));
    }
    assert!(user.scene().objects.len() == 1 && user.scene().sky.kind == limpid::scene::SkyKind::Hdr);
}

#[test]
fn a_blind_comparison_hides_the_names_shuffles_the_sides_and_records_each_pick() {
    let (folder, _, mut user) = opened(BY_HAND);
    user.click("Compare");
    assert!(user.editor.text_to_show(0) == BY_HAND && user.editor.text_to_show(1).contains("absorption"));
    user.click("Blind: hide and shuffle the sides");
    assert!(user.find("Left").x < user.find("Right").x);
    (0..40).for_each(|_| user.click("Left is better"));
    let log = fs::read_to_string(folder.0.path().join("limpid-picks.jsonl")).unwrap();
    let picks: Vec<serde_json::Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(picks.len() == 40 && picks.iter().all(|pick| pick["picked"] == pick["left"]));
    assert!(["As edited", "Tropical lagoon"].iter().all(|name| picks.iter().any(|pick| pick["picked"] == *name)));
    assert!(!user.editor.document.is_unsaved());
}
