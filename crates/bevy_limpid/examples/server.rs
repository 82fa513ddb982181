//! A server with no window and no GPU, on which a crate falls into the sea: `cargo run --example server`.
//!
//! A client renders the same waves if it has the same `Ocean` and `Weather`, and passes this time to its `ServerClock`.

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use bevy_limpid::prelude::*;

const RUN_SECONDS: f64 = 5.0;

fn main() -> AppExit {
    App::new()
        .add_plugins(MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::from_secs_f64(1.0 / 30.0))))
        .add_plugins(LimpidPlugins)
        .insert_resource(Weather { wind: Wind::beaufort(5.0), ..default() })
        .add_systems(Startup, set_up)
        .add_systems(Update, (report_events, broadcast.run_if(on_timer(Duration::from_millis(500)))))
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn(Ocean { seed: 42, ..default() });
    commands.spawn((Floating::with_density(500.0), WaterShape::Cuboid(Vec3::ONE), Transform::from_xyz(0.0, 4.0, 0.0)));
}

fn report_events(mut events: MessageReader<WaterEvent>) {
    for event in events.read() {
        println!("{:?} at {:.2}, with strength {:.2}", event.kind, event.position, event.strength);
    }
}

/// Prints what a real server would send to its clients.
fn broadcast(clock: Res<WaterClock>, thing: Single<(&Transform, &FloatingMotion)>, mut exit: MessageWriter<AppExit>) {
    let (place, motion) = *thing;
    println!(
        "{:.2} s: the crate is at {:.2}, {:.0}% under",
        clock.seconds,
        place.translation,
        100.0 * motion.submerged()
    );
    if clock.seconds > RUN_SECONDS {
        exit.write(AppExit::Success);
    }
}
