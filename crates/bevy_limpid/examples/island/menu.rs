//! The pause menu, for the keyboard or the mouse.

use bevy::prelude::*;

use super::hud::{ACCENT, PANEL, label, screen};
use super::mode::{Mode, ShownWhile};
use super::save::{self, LoadSystems};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Item {
    Resume,
    Save,
    Load,
    Quit,
}

const ITEMS: [Item; 4] = [Item::Resume, Item::Save, Item::Load, Item::Quit];

/// The index in `ITEMS` of the highlighted item.
#[derive(Resource, Default)]
struct Selected(usize);

pub fn plugin(app: &mut App) {
    let choose = choose.in_set(LoadSystems).run_if(resource_equals(Mode::Paused));
    app.init_resource::<Selected>().add_systems(Startup, spawn).add_systems(Update, (choose, light_up).chain());
}

fn spawn(mut commands: Commands) {
    let button = |item: Item| {
        let node = Node { width: px(260), padding: px(12).all(), border: px(8).left(), ..default() };
        (item, Button, node, BackgroundColor(PANEL), children![label(&format!("{item:?}"), 26.0)])
    };
    commands.spawn((
        (screen(Color::BLACK.with_alpha(0.55)), ShownWhile(Mode::Paused), GlobalZIndex(1)),
        Children::spawn((Spawn(label("Paused", 44.0)), SpawnIter(ITEMS.into_iter().map(button)))),
    ));
}

fn choose(
    mut commands: Commands,
    mut selected: ResMut<Selected>,
    buttons: Query<(&Item, &Interaction), Changed<Interaction>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let step = |key: KeyCode| isize::from(keys.just_pressed(key));
    let moved = selected.0.saturating_add_signed(step(KeyCode::ArrowDown) - step(KeyCode::ArrowUp));
    selected.0 = moved.min(ITEMS.len() - 1);
    let mut is_chosen = keys.just_pressed(KeyCode::Enter);
    for (&item, &interaction) in buttons.iter().filter(|(_, it)| **it != Interaction::None) {
        selected.0 = item as usize;
        is_chosen |= interaction == Interaction::Pressed;
    }
    match ITEMS[selected.0] {
        _ if !is_chosen => {}
        Item::Resume => commands.insert_resource(Mode::Playing),
        Item::Save => commands.queue(save::save),
        Item::Load => commands.queue(save::load),
        Item::Quit => _ = commands.write_message(AppExit::Success),
    }
}

fn light_up(mut buttons: Query<(&Item, &mut BorderColor)>, mut selected: ResMut<Selected>, mode: Res<Mode>) {
    if *mode != Mode::Paused {
        selected.0 = 0;
    }
    for (item, mut border) in &mut buttons {
        border.set_if_neq(BorderColor::all(if *item == ITEMS[selected.0] { ACCENT } else { Color::NONE }));
    }
}
