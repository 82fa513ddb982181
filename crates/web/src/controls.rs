//! What the page calls, and what it is told.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy_limpid::prelude::{WaterQuery, WaterStats, Wind};
use limpid::engine::Fault;
use limpid::scene::Scene;
use wasm_bindgen::prelude::wasm_bindgen;

/// The built-in scenes that are there to be copied or timed, and not looked at.
const UNLISTED: [&str; 4] = ["desktop", "mobile", "vr", "bench-"];

static WISHES: Mutex<Option<Wishes>> = Mutex::new(None);
static POINTER: Mutex<Pointer> = Mutex::new(Pointer { drag: Vec2::ZERO, zoom: 0.0, tap: None, is_reset: false });
static WHOLE_FRAMES: AtomicU32 = AtomicU32::new(0);

#[wasm_bindgen(js_namespace = limpidPage)]
extern "C" {
    /// Sets the controls to what a new scene has. `sun_deg` is `None` where it has no sun.
    #[wasm_bindgen(js_name = showSettings)]
    pub fn show_settings(force: f32, sun_deg: Option<f32>, is_desktop: bool);

    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(cause: &str);
}

fn locked<T>(mutex: &'static Mutex<T>) -> MutexGuard<'static, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The page's controls. What is `None` is left as the scene or the device has it.
#[derive(Clone, PartialEq)]
pub struct Wishes {
    pub scene: String,
    force: Option<f32>,
    sun_deg: Option<f32>,
    pub is_desktop: Option<bool>,
    pub has_msaa: bool,
}

impl Wishes {
    /// Those that the page has made since this was last called.
    pub fn take() -> Option<Self> {
        locked(&WISHES).take()
    }

    pub fn change(&self, scene: &mut Scene) {
        if let Some(force) = self.force {
            scene.weather.wind = Wind::beaufort(force).coming_from(scene.weather.wind.from_deg);
        }
        if let Some((sun, elevation_deg)) = scene.sun.as_mut().zip(self.sun_deg) {
            sun.elevation_deg = elevation_deg;
        }
    }
}

/// What fingers or a mouse have done since it was last taken.
#[derive(Default)]
pub struct Pointer {
    /// In heights of the picture.
    pub drag: Vec2,
    /// The logarithm of the change of distance.
    pub zoom: f32,
    /// From 0 to 1 across and down the picture.
    pub tap: Option<Vec2>,
    /// Whether the scene's own view has been asked for.
    pub is_reset: bool,
}

impl Pointer {
    pub fn now() -> MutexGuard<'static, Self> {
        locked(&POINTER)
    }
}

/// The names of the scenes that the page offers.
#[wasm_bindgen]
pub fn scenes() -> Vec<String> {
    let names = Scene::BUILT_IN.iter().map(|(name, _)| *name);
    names.filter(|name| !UNLISTED.iter().any(|start| name.starts_with(start))).map(String::from).collect()
}

/// Sets all of the controls. Nothing is drawn before the first call.
#[wasm_bindgen]
pub fn wish(scene: String, force: Option<f32>, sun_deg: Option<f32>, is_desktop: Option<bool>, has_msaa: bool) {
    *locked(&WISHES) = Some(Wishes { scene, force, sun_deg, is_desktop, has_msaa });
    WHOLE_FRAMES.store(0, Ordering::Relaxed);
}

/// Orbits and zooms. See [`Pointer`].
#[wasm_bindgen]
pub fn steer(across: f32, down: f32, zoom: f32) {
    let mut pointer = Pointer::now();
    (pointer.drag, pointer.zoom) = (pointer.drag + vec2(across, down), pointer.zoom + zoom);
}

/// Goes back to the scene's own view.
#[wasm_bindgen]
pub fn reset_view() {
    *Pointer::now() = Pointer { is_reset: true, ..default() };
}

/// Throws a stone.
#[wasm_bindgen]
pub fn tap(across: f32, down: f32) {
    Pointer::now().tap = Some(vec2(across, down));
}

/// The frames in a row, since the last wish, that have had all of their water.
#[wasm_bindgen]
pub fn whole_frames() -> u32 {
    WHOLE_FRAMES.load(Ordering::Relaxed)
}

/// It runs before the wishes are followed, since the stats are those of the frame before.
pub fn count_frames(stats: Res<WaterStats>, water: WaterQuery) {
    let is_whole = stats.latest().drawn && !water.is_surveying() && locked(&WISHES).is_none();
    WHOLE_FRAMES.store(if is_whole { whole_frames().saturating_add(1) } else { 0 }, Ordering::Relaxed);
}

pub fn report_faults(fault: Res<Fault>) {
    if let Err(failure) = fault.check() {
        show_failure(&failure.to_string());
    }
}
