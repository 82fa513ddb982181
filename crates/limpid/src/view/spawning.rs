//! Keeps the spawned scene in step with the editor's text, which is read in the background.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_limpid::{Conditions, Tier, WaterClock, WaterQuality, Weather};
use limpid_core::InputError;

use super::rig::Rig;
use super::screen::Screen;
use crate::editor::Editor;
use crate::engine::Fault;
use crate::failure::Failure;
use crate::scene::Scene;
use crate::spawn::{self, Meter};

/// How long the sea takes to ease to an edit, s: short enough to feel direct.
const EASING: f32 = 0.4;
/// Stands in for a scene that has never been read.
const EMPTY_SCENE: &str = "sky = { kind = 'uniform', color = '#506070' }";

#[derive(Resource)]
pub(super) struct Shown {
    pub camera: Entity,
    /// The last good scene, and the one that the terrain's mesh was made for.
    scene: Arc<Scene>,
    drawn: Arc<Scene>,
    /// The text that was last sent to be read, its path, the count of changes to the files that it names, and the tier
    /// that the command line gave.
    source: (String, PathBuf, u64, Option<Tier>),
    reading: Option<Task<Result<Scene, InputError>>>,
}

impl Shown {
    /// With no `scene`, or one whose files cannot be used, the picture starts empty. The editor's text is then read
    /// like any edit, which shows what can be shown and reports the rest.
    pub fn start(world: &mut World, scene: Option<Scene>) -> Result<Self, Failure> {
        let editor = world.resource::<Editor>();
        let (document, tier) = (&editor.document, editor.tier);
        let mut source = (document.text().to_owned(), document.path().to_owned(), document.files_changed(), tier);
        let (camera, scene) = match scene.and_then(|scene| Some((spawn::scene(world, &scene).ok()?, scene))) {
            Some(spawned) => spawned,
            None => {
                source.0 = EMPTY_SCENE.to_owned();
                let empty = Scene::parse_after(None, EMPTY_SCENE, &source.1, tier)?;
                (spawn::scene(world, &empty)?, empty)
            }
        };
        spawn::water(world, &scene);
        world.entity_mut(camera).insert(Rig::new(&scene.camera));
        let scene = Arc::new(scene);
        Ok(Self { camera, drawn: scene.clone(), scene, source, reading: None })
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    fn show(&mut self, world: &mut World, mut scene: Scene) -> Result<(), Failure> {
        let rig = world.entity_mut(self.camera).take::<Rig>();
        let changed = spawn::change(world, self.camera, &self.scene, &mut scene);
        self.camera = spawn::find_camera(world).unwrap_or(self.camera);
        // A transition runs on the water's clock, so a paused one would never show.
        let is_running = world.resource::<WaterClock>().speed != 0.0;
        world.resource_mut::<Weather>().transition_seconds = if is_running { EASING } else { 0.0 };
        let has_moved =
            (scene.camera.position, scene.camera.look_at) != (self.scene.camera.position, self.scene.camera.look_at);
        world.entity_mut(self.camera).insert(rig.filter(|_| !has_moved).unwrap_or_else(|| Rig::new(&scene.camera)));
        self.scene = Arc::new(scene);
        changed
    }
}

/// Shows a fault in the editor. A GPU fault ends the program instead, if there are no edits to lose.
fn report_fault(world: &mut World) {
    let Err(failure) = world.resource::<Fault>().check() else { return };
    if matches!(failure, Failure::Other(_)) && world.resource::<Editor>().is_untouched() {
        world.resource::<Fault>().raise(failure);
        world.write_message(AppExit::Success);
    } else {
        world.resource_mut::<Editor>().scene_error = Some(failure.to_string());
    }
}

pub(super) fn apply_edits(world: &mut World) {
    world.try_resource_scope(|world, mut shown: Mut<Shown>| {
        report_fault(world);
        world.resource_mut::<Editor>().look_at_disk();
        if let Some(read) = shown.reading.as_mut().and_then(check_ready) {
            shown.reading = None;
            let outcome = read.map_err(Failure::from).and_then(|scene| shown.show(world, scene));
            world.resource_mut::<Editor>().scene_error = outcome.err().map(|failure| failure.to_string());
        }
        let editor = world.resource::<Editor>();
        let text = editor.text_to_show(world.resource::<Screen>().side);
        let source = (text, editor.document.path().to_owned(), editor.document.files_changed(), editor.tier);
        let (is_settled, debug) = (!editor.document.is_being_changed(), editor.debug);
        if shown.reading.is_none() && shown.source != source {
            let (former, (text, path, _, tier)) = (shown.scene.clone(), source.clone());
            let read = async move { Scene::parse_after(Some(&former), &text, &path, tier) };
            (shown.source, shown.reading) = (source, Some(AsyncComputeTaskPool::get().spawn(read)));
        }
        if is_settled && !Arc::ptr_eq(&shown.drawn, &shown.scene) {
            spawn::redraw_terrain(world, &shown.drawn, &shown.scene);
            shown.drawn = shown.scene.clone();
        }

        let conditions = *world.resource::<Conditions>();
        let mut camera = world.entity_mut(shown.camera);
        if let Some(exposures) = camera.get::<Meter>().map(|meter| meter.exposures(&conditions)) {
            camera.insert((exposures, WaterQuality { debug, ..shown.scene.quality.clone() }));
        }
    });
}
