//! A Bevy app with no window, stepped one finished frame at a time.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::camera::RenderTarget;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat, TextureUsages};
use bevy::render::renderer::RenderDevice;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_limpid::prelude::{LimpidPlugins, Tier, WaterClock};

use super::eyes;
use super::readback::TapPlugin;
use super::readiness::{Readiness, is_baking};
use super::size::Size;
use crate::engine::{self, Fault};
use crate::failure::Failure;
use crate::scene::{Scene, Terrain};
use crate::spawn::{self, SpawnPlugin};

/// The frames that only wait for shaders and assets are drawn about this many pixels high.
const THUMBNAIL_HEIGHT: u32 = 32;
/// How often to look whether a bake has ended.
const BAKE_POLL: Duration = Duration::from_millis(20);
/// After a longer step, in seconds, TAA's history would only smear the picture.
const LONGEST_MOVING_STEP: f64 = 1.0 / 15.0;
/// Frames that TAA takes to forget how a sequence began.
const RUN_UP_FRAMES: u32 = 12;
/// Bevy's TAA jitter and sampling noise repeat within this many frames. The first of them has no jitter.
const NOISE_PERIOD: u32 = 64;

/// Draws a scene without a window. The same calls give the same pixels, and any number can live in one process.
///
/// ```no_run
/// # use limpid::{render::Renderer, scene::Scene};
/// let mut renderer = Renderer::new(&Scene::load("moderate")?, "640x360".parse()?)?;
/// renderer.set_time(12.5);
/// let sea = renderer.radiance()?.get_pixel(320, 300).0;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Renderer {
    pub(super) app: App,
    pub(super) size: Size,
    /// One, or for a headset the left and the right.
    pub(super) eyes: Vec<Eye>,
    /// Whether the next frame follows on from the last, as in a game, and is not a still.
    pub(super) is_moving: bool,
    readiness: Readiness,
}

/// A camera, and its part of the picture.
#[derive(Clone)]
pub(super) struct Eye {
    pub camera: Entity,
    pub width: u32,
    pub target: Handle<Image>,
    thumbnail: Handle<Image>,
}

impl Renderer {
    /// Sets up `scene` with Limpid's water, at time 0. Nothing is drawn yet.
    pub fn new(scene: &Scene, size: Size) -> Result<Self, Failure> {
        let mut renderer = Self::without_water(scene, size, |app| _ = app.add_plugins(LimpidPlugins))?;
        spawn::water(renderer.world_mut(), scene);
        Ok(renderer)
    }

    /// Sets up all of `scene` but its water. `add_plugins` runs after Bevy's are added, and before anything is spawned.
    pub fn without_water(scene: &Scene, size: Size, add_plugins: impl FnOnce(&mut App)) -> Result<Self, Failure> {
        scene.terrain.as_ref().map_or(Ok(()), Terrain::require_room_to_draw)?;
        let engine = engine::plugins()
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
        let mut app = App::new();
        {
            // NVIDIA's Vulkan driver can corrupt the heap when several threads load and unload it at once.
            static OPENING_DRIVER: Mutex<()> = Mutex::new(());
            let _alone = OPENING_DRIVER.lock().unwrap_or_else(PoisonError::into_inner);
            engine::require_adapter()?;
            app.add_plugins((engine, SpawnPlugin, TapPlugin, eyes::plugin));
        }
        add_plugins(&mut app);
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let camera = spawn::scene(world, scene)?;
        let shrink = size.height().div_ceil(THUMBNAIL_HEIGHT);
        let mut cameras = vec![(camera, size.width())];
        if scene.quality.tier == Tier::Vr {
            if size.width() < 2 {
                return Err(Failure::usage("two eyes do not fit in one column of pixels", "make `--size` wider"));
            }
            cameras = vec![(camera, size.width() / 2), (eyes::pair_with(world, camera), size.width().div_ceil(2))];
        }
        let eye = |(camera, width): (Entity, u32)| {
            let images =
                [1, shrink].map(|by| world.add_asset(target_image(width.div_ceil(by), size.height().div_ceil(by))));
            let [target, thumbnail] = images;
            Eye { camera, width, target, thumbnail }
        };
        let eyes = cameras.into_iter().map(eye).collect();
        let mut renderer = Self { app, size, eyes, is_moving: false, readiness: default() };
        renderer.draw_to(|eye| &eye.target);
        renderer.set_time(0.0);
        Ok(renderer)
    }

    /// Changes the spawned scene from `former` to `scene`, as the editor does. The number of eyes stays the same.
    pub fn change(&mut self, former: &Scene, scene: &mut Scene) -> Result<(), Failure> {
        let (world, camera) = (self.app.world_mut(), self.eyes[0].camera);
        let changed = spawn::change(world, camera, former, scene);
        spawn::redraw_terrain(world, former, scene);
        if let Some(replacement) = spawn::find_camera(world).filter(|found| *found != camera) {
            self.eyes[0].camera = replacement;
            self.eyes[1..].iter_mut().for_each(|right| right.camera = eyes::pair_with(world, replacement));
            self.draw_to(|eye| &eye.target);
        }
        changed
    }

    /// The app, to add systems or reach its render world.
    pub fn app_mut(&mut self) -> &mut App {
        &mut self.app
    }

    /// The main world.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The main world. What is changed here shows in the next capture.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// The scene's camera. A right eye copies its settings.
    pub fn camera_mut(&mut self) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.eyes[0].camera)
    }

    /// The water's clock, s. It moves only when told to.
    pub fn time(&self) -> f64 {
        self.world().resource::<WaterClock>().seconds
    }

    /// Jumps to a time. Captures are then stills, which depend on no earlier frame and have TAA converged.
    pub fn set_time(&mut self, seconds: f64) {
        let mut clock = self.world_mut().resource_mut::<WaterClock>();
        (clock.seconds, clock.speed) = (seconds, 0.0);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.is_moving = false;
    }

    /// Advances to a later time, as a game would. The next capture is then one frame, with TAA's real history.
    ///
    /// A step backwards, or of more than 1/15 s, is a cut.
    pub fn advance_to(&mut self, seconds: f64) {
        let step = seconds - self.time();
        self.set_time(seconds);
        if (0.0..=LONGEST_MOVING_STEP).contains(&step) {
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(step)));
            self.is_moving = true;
        }
    }

    /// Draws until every asset and pipeline is ready, at a tiny size. Stills do this themselves.
    pub fn settle(&mut self) -> Result<(), Failure> {
        self.draw_to(|eye| &eye.thumbnail);
        let settled = self.draw();
        self.draw_to(|eye| &eye.target);
        self.restart_taa();
        // Start the noise afresh, so that what was drawn before does not show.
        let mut frames = self.world_mut().resource_mut::<FrameCount>();
        frames.0 = (frames.0 + 1).next_multiple_of(NOISE_PERIOD) - 1;
        settled
    }

    /// Draws one whole frame and waits for the GPU to finish it, drawing it again if anything was missing.
    pub fn draw(&mut self) -> Result<(), Failure> {
        self.readiness.start_waiting();
        loop {
            if !self.is_moving {
                self.wait_for_bake();
            }
            self.draw_once()?;
            if self.readiness.frame_was_whole(&mut self.app)? {
                return Ok(());
            }
            // The next attempt has the same jitter and noise.
            self.world_mut().resource_mut::<FrameCount>().0 += NOISE_PERIOD - 1;
        }
    }

    /// Runs frames with the eyes shut until the ground is baked. Drawing it meanwhile would slow the bake down.
    fn wait_for_bake(&mut self) {
        let frame = *self.world().resource::<FrameCount>();
        let is_active = |eye: &&Eye| self.world().get::<Camera>(eye.camera).is_some_and(|camera| camera.is_active);
        let open: Vec<Entity> = self.eyes.iter().filter(is_active).map(|eye| eye.camera).collect();
        let set_active = |world: &mut World, is_active| {
            for &eye in &open {
                world.get_mut::<Camera>(eye).expect("an eye is a camera").is_active = is_active;
            }
        };
        while is_baking(self.world_mut()) {
            std::thread::sleep(BAKE_POLL);
            set_active(self.world_mut(), false);
            self.app.update();
            set_active(self.world_mut(), true);
        }
        self.world_mut().insert_resource(frame);
    }

    /// Draws one frame as a game does, with whatever is ready, and waits for the GPU to finish it.
    pub(crate) fn draw_once(&mut self) -> Result<(), Failure> {
        if !self.is_moving {
            self.restart_taa();
        }
        self.app.update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.wait_for_gpu()
    }

    /// Prepares to draw a sequence from frame `first`, at `seconds`, so that it matches the same frame of the full run.
    /// `draw` makes one frame the way that the sequence will.
    pub(super) fn run_up(
        &mut self,
        first: u32,
        seconds: f64,
        step: f64,
        mut draw: impl FnMut(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let frames = if self.has_taa() && step <= LONGEST_MOVING_STEP { RUN_UP_FRAMES } else { 0 };
        self.set_time(seconds - step * f64::from(frames));
        self.settle()?;
        // Each frame has the jitter and noise that it would have in the whole sequence.
        self.world_mut().resource_mut::<FrameCount>().0 += first;
        for frames_left in (1..=frames).rev() {
            self.advance_to(seconds - step * f64::from(frames_left));
            draw(self)?;
        }
        Ok(())
    }

    pub(super) fn wait_for_gpu(&self) -> Result<(), Failure> {
        let waited = self.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
        self.world().resource::<Fault>().check()?;
        waited.map(drop).map_err(|error| Failure::other(format!("the GPU did not finish the frame: {error}")))
    }

    pub(super) fn has_taa(&self) -> bool {
        self.world().entity(self.eyes[0].camera).contains::<TemporalAntiAliasing>()
    }

    /// Makes TAA drop its history and pass the next frame through, jitter and all.
    fn restart_taa(&mut self) {
        if let Some(mut taa) = self.camera_mut().get_mut::<TemporalAntiAliasing>() {
            taa.reset = true;
        }
    }

    fn draw_to(&mut self, image: fn(&Eye) -> &Handle<Image>) {
        for eye in &self.eyes {
            let mut camera = self.app.world_mut().entity_mut(eye.camera);
            camera.insert(RenderTarget::from(image(eye).clone()));
            // Bevy measures the target again only if something else has changed too.
            if let Some(mut projection) = camera.get_mut::<Projection>() {
                projection.set_changed();
            }
        }
    }
}

fn target_image(width: u32, height: u32) -> Image {
    let mut image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image
}
