//! A stream that runs off the hill, over a fall and into the bay.

use bevy::prelude::*;
use bevy_limpid::prelude::*;

/// Its surface, from source to mouth. One point lies straight above the next at the fall.
const PATH: [Vec3; 6] = [
    vec3(-13.0, 14.2, -2.0),
    vec3(-11.0, 13.8, 4.0),
    vec3(-11.0, 5.0, 4.0),
    vec3(-7.0, 4.2, 16.0),
    vec3(-3.0, 2.0, 28.0),
    vec3(0.0, 0.0, 46.0),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(river()));
}

/// The terrain is carved along its course.
pub fn river() -> River {
    River::new(PATH.map(|point| point.as_dvec3()), 6.0, 1.2).with_depth(0.7)
}
