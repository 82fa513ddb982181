//! The instruments and the loading screen, drawn by a second camera over the first.

use avian3d::prelude::LinearVelocity;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use super::boat::Boat;
use super::cargo::{Cargo, is_aboard};
use super::mode::{Mode, ShownWhile};
use super::sea::tide;

pub const PANEL: Color = Color::srgba(0.02, 0.05, 0.08, 0.8);
pub const ACCENT: Color = Color::srgb(1.0, 0.75, 0.2);
/// The UI is laid out for a window this many pixels high, and scaled to fit.
const DESIGN_HEIGHT: f32 = 720.0;
const KNOTS_PER_METRE_A_SECOND: f32 = 1.944;
const KEYS: &str = "WASD drive   Space storm   Esc pause   F5 save   F9 load";

/// A message for the player, which briefly replaces the list of keys.
#[derive(Resource, Default)]
pub struct Notice(pub String);

#[derive(Component)]
pub struct Instruments;

#[derive(Component)]
struct NoticeLine;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (fit_to_picture, read_instruments, show_notice));
}

pub fn label(text: &str, size: f32) -> impl Bundle + use<> {
    (Text::new(text), TextFont::from_font_size(size))
}

/// A full-screen node, with its children in a centred column.
pub fn screen(color: Color) -> impl Bundle {
    let node = Node {
        width: percent(100),
        height: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: px(12),
        ..default()
    };
    (node, BackgroundColor(color))
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Camera { order: 1, clear_color: ClearColorConfig::None, ..default() },
        IsDefaultUiCamera,
    ));
    let panel = Node { position_type: PositionType::Absolute, left: px(20), padding: px(14).all(), ..default() };
    commands.spawn((
        Node { top: px(20), border: px(8).left(), ..panel.clone() },
        (BackgroundColor(PANEL), BorderColor::all(ACCENT)),
        children![(Instruments, label("", 22.0))],
    ));
    commands.spawn((
        Node { bottom: px(20), max_width: percent(90), ..panel },
        (BackgroundColor(PANEL), GlobalZIndex(2)),
        children![(NoticeLine, label(KEYS, 18.0))],
    ));
    commands.spawn((
        screen(PANEL.with_alpha(1.0)),
        ShownWhile(Mode::Loading),
        GlobalZIndex(3),
        children![label("Loading", 40.0)],
    ));
}

fn fit_to_picture(camera: Single<&Camera, With<IsDefaultUiCamera>>, mut scale: ResMut<UiScale>) {
    if let Some(size) = camera.logical_target_size().filter(|size| size.y > 0.0) {
        scale.reborrow().map_unchanged(|scale| &mut scale.0).set_if_neq(size.y / DESIGN_HEIGHT);
    }
}

fn read_instruments(
    mut text: Single<&mut Text, With<Instruments>>,
    boat: Single<(&Transform, &LinearVelocity), With<Boat>>,
    crates: Query<&Transform, With<Cargo>>,
    (conditions, clock): (Res<Conditions>, Res<WaterClock>),
) {
    let (place, velocity) = *boat;
    let knots = velocity.xz().length() * KNOTS_PER_METRE_A_SECOND;
    let force = Wind { speed: conditions.wind_velocity().length(), ..default() }.force();
    let aboard = crates.iter().filter(|it| is_aboard(it.translation, place)).count();
    text.0 = format!(
        "Speed  {knots:.1} kn\nWind   force {force:.0}\nTide   {:+.2} m\nCargo  {aboard} of {}",
        tide(&clock),
        crates.count()
    );
}

fn show_notice(
    mut text: Single<&mut Text, With<NoticeLine>>,
    notice: Res<Notice>,
    time: Res<Time>,
    mut since: Local<f32>,
) {
    const SECONDS: f32 = 6.0;
    *since = if notice.is_changed() { 0.0 } else { *since + time.delta_secs() };
    text.set_if_neq(Text::new(if *since < SECONDS && !notice.0.is_empty() { notice.0.as_str() } else { KEYS }));
}
