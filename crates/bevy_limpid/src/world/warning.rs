//! Warnings about an entity's values, each given once.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;
use limpid_core::OutOfRange;

/// A game that keeps spawning faulty things would otherwise fill its log, and this list.
const MOST_WARNINGS: usize = 1000;

/// Logs `message`, unless that `field` of that `entity` has had a warning.
pub(crate) fn warn_about(entity: Entity, field: &'static str, message: impl Display) {
    static GIVEN: Mutex<BTreeSet<(Entity, &str)>> = Mutex::new(BTreeSet::new());
    let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
    if given.len() < MOST_WARNINGS && given.insert((entity, field)) {
        warn!("Entity {entity}: {message}");
    }
}

/// Warns that a change to an entity has been ignored.
pub(crate) fn refuse(entity: Entity, error: &OutOfRange) {
    warn_about(entity, error.field, format_args!("the water ignores this change, since {error}"));
}

#[cfg(test)]
mod tests {
    use bevy::log::tracing::{self, Level};
    use bevy::log::tracing_subscriber::fmt;

    use super::*;
    use crate::prelude::*;
    use crate::world::testing::{now, run, sea, settle};

    static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

    struct Log;

    impl std::io::Write for Log {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            LOG.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn each_senseless_value_gets_one_warning_with_its_entity_and_field() {
        tracing::subscriber::set_global_default(fmt().with_max_level(Level::WARN).with_writer(|| Log).finish())
            .unwrap();
        let mut app = sea(Wind::beaufort(0.0));
        let world = app.world_mut();
        // Other tests share the log, so these entities have numbers that theirs never reach.
        (0..100_000).for_each(|_| _ = world.spawn_empty());
        world.spawn((Lake::circle(5.0), Transform::from_xyz(50.0, 7.0, 0.0)));
        let mut faulty = Vec::new();
        for value in [f32::NAN, f32::INFINITY, -3e30, 3e30] {
            let (cube, lake) = (|| WaterShape::Cuboid(Vec3::ONE), || Lake::circle(5.0));
            let waves = Waves { gerstner: vec![Gerstner { steepness: value, ..default() }], ..default() };
            let optics = Optics { absorption: Vec3::splat(value), ..default() };
            let look = WaterLook { overrides: Overrides { foam: value, ..default() }, ..default() };
            faulty.extend([
                ("radius", world.spawn(Lake::circle(value)).id()),
                ("depth", world.spawn(Lake { depth: value, ..lake() }).id()),
                ("level", world.spawn(Lake { level: Some(value), ..lake() }).id()),
                ("steepness", world.spawn(Lake { waves, ..lake() }).id()),
                ("absorption", world.spawn(Lake { optics, ..lake() }).id()),
                ("Transform", world.spawn((lake(), Transform::from_xyz(value, 0.0, 0.0))).id()),
                ("foam", world.spawn((lake(), look)).id()),
                ("width", world.spawn(River::new([Vec3::ZERO, Vec3::X * 9.0], value, 1.0)).id()),
                ("speed", world.spawn(River::new([Vec3::ZERO, Vec3::X * 9.0], 2.0, value)).id()),
                ("calm", world.spawn(WaterInfluence { calm: value, ..default() }).id()),
                ("density", world.spawn((Floating::with_density(value), cube())).id()),
                ("spray", world.spawn((Disturber { spray: value, ..default() }, cube())).id()),
                ("mesh_detail", world.spawn(WaterQuality { mesh_detail: value, ..default() }).id()),
            ]);
        }
        settle(&mut app);
        run(&mut app, 0.2, 60.0);
        assert_eq!(now(&mut app).height_at(vec2(50.0, 0.0)), Some(7.0));
        let log = String::from_utf8(LOG.lock().unwrap().clone()).unwrap();
        for (field, entity) in faulty {
            let own: Vec<&str> = log.lines().filter(|line| line.contains(&format!(" {entity}:"))).collect();
            assert!(own.len() == 1 && own[0].contains(field), "{field} of {entity}: {own:?}");
        }
    }
}
