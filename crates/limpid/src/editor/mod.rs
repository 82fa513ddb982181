//! The editor: a scene's text, and the panels that change it. It touches no Bevy world: `view` gives it what is
//! [`Live`], spawns its scene, and carries out its [`Request`]s.

mod browser;
mod comments;
mod comparison;
mod dialogs;
mod disk;
mod document;
mod form;
mod handles;
mod import;
mod library;
mod merge;
mod panels;
mod paths;
mod picture;
mod recovery;
mod shelf;
mod tree;
mod widgets;

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy::math::{DMat4, DVec3};
use bevy::prelude::*;
use bevy_egui::egui::{CentralPanel, Frame, Panel, TextureHandle, TextureId, Ui};
use bevy_limpid::{DebugView, FrameStats, Tier, WaterClock, WaterQuality, Weather};
use limpid_core::InputError;

use self::comparison::Comparison;
use self::dialogs::{Dialog, Leaving};
pub use self::document::Document;
use self::library::Taking;
pub use self::library::{LIBRARY, Sample};
use self::recovery::Recovery;

/// How often files are looked at for changes.
const WATCH_INTERVAL: Duration = Duration::from_millis(400);

/// All that the editor holds.
#[derive(Resource)]
pub struct Editor {
    /// What is being edited.
    pub document: Document,
    /// Why the document cannot be drawn.
    pub(crate) scene_error: Option<String>,
    /// What the window is asked to do. The window takes these out.
    pub requests: Vec<Request>,
    /// What the pointer has done to the camera since this was last taken.
    pub(crate) steering: Steering,
    /// Whether the camera flies, and does not orbit.
    pub(crate) is_flying: bool,
    /// What is shown in place of the water's colour.
    pub(crate) debug: Option<DebugView>,
    /// Overrides the document's tier, until the user picks one.
    pub(crate) tier: Option<Tier>,
    /// The picture's size in pixels.
    pub picture_size: UVec2,
    tab: Tab,
    tool: Tool,
    are_panels_hidden: bool,
    /// The index of the water that the panels are about.
    body: usize,
    /// Two of the library's presets, and the share of the way between them.
    blend: ([usize; 2], f32),
    taking: Taking,
    comparison: Comparison,
    recovery: Option<Recovery>,
    dialog: Option<Dialog>,
    leaving: Option<Leaving>,
    has_opened_another: bool,
    is_paused: bool,
    speed: f64,
    focus: DVec3,
    thumbnails: Vec<TextureHandle>,
    notice: Option<(String, Instant)>,
    watched: Instant,
}

/// The state of the running scene, which the window gives the editor in each frame.
#[derive(Default)]
pub struct Live {
    /// The running picture, and the two stills of a comparison.
    pub pictures: [TextureId; 3],
    /// The camera's view and projection.
    pub clip_from_world: DMat4,
    /// Where the camera is.
    pub eye: DVec3,
    /// The point that it orbits.
    pub focus: DVec3,
    /// The water's clock, which the editor may change.
    pub clock: WaterClock,
    /// The weather of the last valid scene.
    pub weather: Weather,
    /// The quality of the last valid scene.
    pub quality: WaterQuality,
    /// Whether the comparison's stills are up to date.
    pub are_stills_ready: bool,
    /// The water's statistics for the last frame.
    pub stats: FrameStats,
    /// GPU time by pass.
    pub pass_ms: HashMap<String, f64>,
    /// The frame's time by the wall clock.
    pub frame_ms: f32,
}

/// Something for the window to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    /// Drop a thing where a ray meets the water.
    Throw(Tool, Ray3d),
    /// Take all such things away.
    ClearToys,
    /// Go back to the scene's camera.
    ResetCamera,
    /// Close.
    Quit,
}

/// What a click in the picture does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    /// Nothing.
    Nothing,
    /// Throws a stone.
    Splash,
    /// Drops a crate.
    Crate,
}

/// What the pointer and the keys do to the camera.
#[derive(Default)]
pub(crate) struct Steering {
    /// In points.
    pub drag: Vec2,
    /// In points.
    pub scroll: f32,
    /// False while the keyboard is in use for typing or for a shortcut.
    pub has_keys: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Water,
    Weather,
    Scene,
    Quality,
    Compare,
}

impl Editor {
    /// Opens a scene file, a built-in scene or a preset file, even one with errors.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        Ok(Self {
            document: Document::open(path)?,
            scene_error: None,
            requests: Vec::new(),
            steering: default(),
            is_flying: false,
            debug: None,
            tier: None,
            picture_size: UVec2::ONE,
            tab: Tab::Water,
            tool: Tool::Splash,
            are_panels_hidden: false,
            body: 0,
            blend: ([0, 3], 0.5),
            taking: Taking::Look,
            comparison: default(),
            recovery: None,
            dialog: None,
            leaving: None,
            has_opened_another: false,
            is_paused: false,
            speed: 1.0,
            focus: DVec3::ZERO,
            thumbnails: Vec::new(),
            notice: None,
            watched: Instant::now(),
        })
    }

    /// The window's title.
    pub(crate) fn title(&self) -> String {
        format!("{}{} - Limpid", self.name(), if self.document.is_unsaved() { "*" } else { "" })
    }

    /// Whether it still shows just what it was opened with.
    pub(crate) fn is_untouched(&self) -> bool {
        !self.has_opened_another
            && self.document.earlier.is_empty()
            && self.document.undone.is_empty()
            && self.tab != Tab::Compare
    }

    /// Checks its files for changes, unless it has done so within [`WATCH_INTERVAL`].
    pub fn look_at_disk(&mut self) {
        if self.watched.elapsed() > WATCH_INTERVAL {
            self.watched = Instant::now();
            self.document.look_at_disk();
        }
    }

    /// Draws the whole window, and acts on what the user has done.
    pub fn show(&mut self, ui: &mut Ui, live: &mut Live) {
        if self.thumbnails.is_empty() {
            self.dress(ui.ctx());
        }
        (self.focus, self.body) = (live.focus, self.body.min(self.body_count().max(1) - 1));
        self.shortcuts(ui, live);
        if !self.are_panels_hidden {
            Panel::top("menu").show_inside(ui, |ui| self.menu_bar(ui));
            Panel::left("side")
                .default_size(396.0)
                .size_range(340.0..=640.0)
                .show_inside(ui, |ui| self.side_panel(ui, live));
            Panel::bottom("tools").show_inside(ui, |ui| self.tool_bar(ui, live));
        }
        CentralPanel::default().frame(Frame::NONE).show_inside(ui, |ui| self.picture(ui, live));
        self.show_dialog(ui.ctx());
        live.clock.speed = if self.is_paused || self.is_comparing() { 0.0 } else { self.speed };
        if !ui.input(|it| it.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.document.end_step();
        }
        // This comes before the edit is spawned, in case that is what crashes.
        self.update_recovery();
    }

    fn name(&self) -> String {
        let preset = self.document.preset_of(0).filter(|_| self.document.disk.is_showroom);
        preset.as_deref().unwrap_or(self.document.path()).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn body_count(&self) -> usize {
        tree::count(self.document.given(&[], "water"))
    }

    fn tell(&mut self, notice: String) {
        self.notice = Some((notice, Instant::now()));
    }
}
