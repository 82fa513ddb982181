//! `limpid view`: the [editor](crate::editor) in a window, and a live picture of its document.

mod rig;
mod screen;
mod spawning;
mod toys;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::diagnostic::RenderDiagnosticsPlugin;
use bevy::window::{WindowCloseRequested, WindowResizeConstraints};
use bevy_limpid::WarmUp;
use bevy_limpid::prelude::{LimpidPlugins, WaterClock};
use clap::Args;
use etcetera::BaseStrategy;

use self::spawning::Shown;
use crate::editor::{Editor, Request};
use crate::engine::{self, Fault};
use crate::failure::Failure;
use crate::render::{Size, parse_time};
use crate::scene::Terrain;
use crate::spawn::{SpawnPlugin, refine_terrain};
use crate::tier::TierFlag;

/// The arguments of `limpid view`.
#[derive(Args, Debug)]
pub(crate) struct ViewArgs {
    /// A scene's or a preset's `.toml` file, or the name of a built-in scene
    #[arg(default_value = "moderate")]
    pub scene: PathBuf,
    /// The window's first size
    #[arg(long, value_name = "WxH", default_value = "1440x810")]
    pub size: Size,
    /// Where the water's clock starts, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_hyphen_values = true, value_parser = parse_time)]
    pub time: f64,
    /// The class of hardware to draw for, in place of the scene's own
    #[arg(long, value_enum)]
    pub tier: Option<TierFlag>,
}

/// Opens the window, and returns when it closes.
pub(crate) fn run(args: ViewArgs) -> Result<(), Failure> {
    let mut editor = Editor::open(&args.scene)?;
    editor.tier = args.tier.map(Into::into);
    let scene = editor.document.scene(editor.tier);
    scene.iter().filter_map(|scene| scene.terrain.as_ref()).try_for_each(Terrain::require_room_to_draw)?;
    let window = Window {
        title: editor.title(),
        resolution: (args.size.width(), args.size.height()).into(),
        resize_constraints: WindowResizeConstraints { min_width: 64.0, min_height: 64.0, ..default() },
        ..default()
    };
    let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    // If no window can open, report any error in the file first.
    let mut app = windowed_app(engine::plugins().set(windows))
        .map_err(|failure| scene.as_ref().map_or_else(|error| error.clone().into(), |_| failure))?;
    editor.keep_recovery_in(recovery_folder());
    let scene = scene.ok();
    app.add_plugins((SpawnPlugin, LimpidPlugins, RenderDiagnosticsPlugin, screen::plugin))
        .insert_resource(editor)
        .init_resource::<WarmUp>()
        .add_systems(
            Update,
            (
                handle_window_events,
                spawning::apply_edits,
                rig::steer,
                rig::place,
                refine_terrain,
                toys::throw,
                toys::tidy,
                screen::aim,
                quit,
            )
                .chain(),
        )
        .add_systems(Last, keep_unsaved_work);

    // Spawn at startup, because some plugins must finish before their components are spawned.
    app.add_systems(Startup, move |world: &mut World| {
        world.resource_mut::<WaterClock>().seconds = args.time;
        match Shown::start(world, scene.clone()) {
            Ok(shown) => world.insert_resource(shown),
            Err(failure) => {
                world.resource::<Fault>().raise(failure);
                world.write_message(AppExit::Success);
            }
        }
    });

    let fault = app.world().resource::<Fault>().clone();
    app.run();
    fault.check()
}

/// A folder among the user's own files, so that the next start finds it whichever scene is opened.
fn recovery_folder() -> PathBuf {
    let own =
        etcetera::base_strategy::choose_native_strategy().map(|it| it.state_dir().unwrap_or_else(|| it.data_dir()));
    own.unwrap_or_else(|_| std::env::temp_dir()).join("limpid").join("recovery")
}

fn windowed_app(engine: PluginGroupBuilder) -> Result<App, Failure> {
    const REMEDY: &str = "run it on a desktop, or draw to a file with `limpid render SCENE -o sea.png`";
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(Failure::other(format!("there is no display: DISPLAY is not set\n  remedy: {REMEDY}")));
    }
    engine::require_adapter()?;

    // A display that does not answer, or a missing X library, reaches us only as a panic.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let mut app = App::new();
    let built = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(engine)));
    panic::set_hook(hook);
    built.map(|()| app).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map_or("the window system failed", String::as_str);
        Failure::other(format!("cannot open a window on the display: {cause}\n  remedy: {REMEDY}"))
    })
}

fn handle_window_events(
    mut editor: ResMut<Editor>,
    mut window: Single<&mut Window>,
    (mut closings, mut drops): (MessageReader<WindowCloseRequested>, MessageReader<FileDragAndDrop>),
) {
    if closings.read().count() > 0 {
        editor.ask_to_quit();
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            editor.take_in(path_buf);
        }
    }
    if window.title != editor.title() {
        window.title = editor.title();
    }
}

fn quit(editor: Res<Editor>, mut exit: MessageWriter<AppExit>) {
    if editor.requests.contains(&Request::Quit) {
        exit.write(AppExit::Success);
    }
}

/// Saves unsaved work on an exit that could not ask first, such as Ctrl+C in the terminal.
fn keep_unsaved_work(mut exits: MessageReader<AppExit>, editor: Res<Editor>) {
    if exits.read().count() > 0 && editor.document.is_unsaved() && !editor.requests.contains(&Request::Quit) {
        match editor.document.save_aside() {
            Ok(path) => eprintln!("Your unsaved work is in {}", path.display()),
            Err(failure) => eprintln!("error: {failure}\nYour unsaved work follows.\n{}", editor.document.text()),
        }
    }
}
