// What the simulation and the drawing share.

#define_import_path particles::spark

struct Spark {
    // m.
    position: vec3f,
    // It falls from 1 as the spark cools. At 0 the spark is dead.
    heat: f32,
    // m/s.
    velocity: vec3f,
    // The time of its last step, s.
    seconds: f32,
}
