//! Runs the game with no window, presses its keys, and looks at every frame that is drawn.

use std::time::{Duration, Instant};

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::camera::RenderTarget;
use bevy::ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy::ecs::query::QueryFilter;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::light::AtmosphereEnvironmentMapLight;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat, TextureUsages};
use bevy::render::renderer::RenderDevice;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_limpid::prelude::*;
use image::RgbaImage;

use super::game;
use super::game::mode::Mode;

/// Rows of this width are read back with no padding.
const SIZE: UVec2 = uvec2(320, 180);
/// The longest frame that Bevy's clock allows, s.
const FRAME_SECONDS: f32 = 0.25;
const FRAMES_TO_A_PICTURE: u32 = 4;
/// This only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(900);

/// With this variable set to a folder, the game is drawn larger, and its pictures are left there to be looked at.
const PICTURES: &str = "LIMPID_TEST_PICTURES";

fn size() -> UVec2 {
    SIZE * if std::env::var_os(PICTURES).is_some() { 3 } else { 1 }
}

#[derive(Resource, Default)]
struct Frames(Vec<RgbaImage>);

pub struct Player {
    pub app: App,
    /// The last picture that has come back.
    picture: RgbaImage,
}

impl Player {
    /// Starts the game, and waits for its loading screen to go.
    pub fn start() -> Self {
        let engine = limpid::engine::plugins()
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
        let mut app = App::new();
        app.add_plugins((engine, game::plugin)).init_resource::<Frames>().add_systems(PostStartup, draw_offscreen);
        if std::env::var_os(PICTURES).is_none() {
            app.add_plugins(crate::shadows::plugin).add_systems(PostStartup, shrink_sky_map);
        }
        app.finish();
        app.cleanup();
        let mut player = Self { app, picture: default() };
        player.wait_until(|world| *world.resource::<Mode>() == Mode::Playing);
        player
    }

    fn update(&mut self, seconds: f32) -> Vec<RgbaImage> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds))).update();
        self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
        std::mem::take(&mut self.app.world_mut().resource_mut::<Frames>().0)
    }

    fn wait_until(&mut self, is_done: impl Fn(&mut World) -> bool) {
        let start = Instant::now();
        // Pictures come back late, and the water takes two frames to see that its clock has stopped.
        let mut good_frames = 0;
        while good_frames < 3 {
            self.update(0.0);
            good_frames = if is_done(self.app.world_mut()) { good_frames + 1 } else { 0 };
            assert!(start.elapsed() < PATIENCE, "the game never got ready");
        }
    }

    /// One frame, which must show the world and the instruments.
    #[track_caller]
    pub fn frame(&mut self, seconds: f32) {
        for picture in self.update(seconds) {
            self.picture = picture;
            if let Err(flaw) = super::sight::check_frame(&self.picture) {
                panic!("{flaw}: see {}", self.keep("flawed"));
            }
        }
    }

    /// Plays on, and calls `watch` after each frame. It draws one frame in each second, and the last.
    #[track_caller]
    pub fn play(&mut self, seconds: f32, mut watch: impl FnMut(&mut Self)) {
        for frames_left in (0..(seconds / FRAME_SECONDS).round() as u32).rev() {
            if frames_left % FRAMES_TO_A_PICTURE == 0 {
                self.frame(FRAME_SECONDS);
                let stats = self.app.world().resource::<WaterStats>().latest();
                assert!(stats.triangles > 0, "the water has vanished: {stats:?}");
            } else {
                self.undrawn_frame();
            }
            watch(self);
        }
    }

    fn undrawn_frame(&mut self) {
        let world = self.app.world_mut();
        world.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(FRAME_SECONDS)));
        world.run_schedule(Main);
        // The renderer has yet to read this frame's messages.
        world.resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Waiting;
    }

    /// Waits, with no time passing, for what the water works out in the background.
    pub fn settle(&mut self) {
        let is_ready = |water: WaterQuery| !water.is_surveying();
        self.wait_until(|world| world.run_system_cached(is_ready).unwrap());
    }

    /// The picture as it is now.
    #[track_caller]
    pub fn look(&mut self, name: &str) -> RgbaImage {
        (0..3).for_each(|_| self.frame(0.0));
        self.keep(name);
        self.picture.clone()
    }

    /// The picture as it would be with no sea.
    pub fn look_without_water(&mut self) -> RgbaImage {
        let ocean = self.all::<With<Ocean>>()[0];
        let mut show = |visibility: Visibility| {
            self.app.world_mut().entity_mut(ocean).insert(visibility);
            (0..3).flat_map(|_| self.update(0.0)).last().unwrap()
        };
        let picture = show(Visibility::Hidden);
        show(Visibility::Inherited);
        picture
    }

    fn keep(&self, name: &str) -> String {
        let folder = std::env::var(PICTURES).unwrap_or(env!("CARGO_TARGET_TMPDIR").to_owned());
        let path = format!("{folder}/island-{name}.png");
        std::fs::create_dir_all(folder).unwrap();
        self.picture.save(&path).unwrap();
        path
    }

    pub fn set_key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Unidentified(NativeKey::Unidentified), Entity::PLACEHOLDER);
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    /// Presses and releases each key in turn, with no time passing.
    #[track_caller]
    pub fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.set_key(key, ButtonState::Pressed);
            self.set_key(key, ButtonState::Released);
            self.frame(0.0);
        }
    }

    pub fn all<F: QueryFilter>(&mut self) -> Vec<Entity> {
        let world = self.app.world_mut();
        world.query_filtered::<Entity, F>().iter(world).collect()
    }

    /// That component of each entity that passes a filter.
    pub fn get<T: Component + Clone, F: QueryFilter>(&mut self) -> Vec<T> {
        let world = self.app.world_mut();
        world.query_filtered::<&T, F>().iter(world).cloned().collect()
    }
}

/// Bevy filters it again in every frame.
fn shrink_sky_map(mut sky: Single<&mut AtmosphereEnvironmentMapLight>) {
    sky.size = UVec2::splat(32);
}

fn draw_offscreen(mut commands: Commands, cameras: Query<Entity, With<Camera>>, mut images: ResMut<Assets<Image>>) {
    let mut image = Image::new_target_texture(size().x, size().y, TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let target = images.add(image);
    for camera in &cameras {
        commands.entity(camera).insert(RenderTarget::from(target.clone()));
    }
    commands.spawn(Readback::texture(target)).observe(|done: On<ReadbackComplete>, mut frames: ResMut<Frames>| {
        frames.0.push(RgbaImage::from_raw(size().x, size().y, done.data.clone()).unwrap());
    });
}
