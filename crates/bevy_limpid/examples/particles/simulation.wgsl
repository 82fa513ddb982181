// Throws sparks up, lets them fall, and puts out those that reach the water. All the numbers are set by eye.

#import bevy_pbr::utils::{rand_f, rand_vec2f}
#import bevy_render::maths::PI_2
#import limpid::water::water_at
#import particles::spark::Spark

struct Fountain {
    nozzle: vec3f,
    seconds: f32,
}

@group(0) @binding(0) var<storage, read_write> sparks: array<Spark>;
@group(0) @binding(1) var water: texture_2d_array<u32>;
@group(0) @binding(2) var<uniform> fountain: Fountain;

// m/s².
const GRAVITY: vec3f = vec3(0.0, -9.81, 0.0);
// The share of its speed and of its heat that a spark loses in a second.
const DRAG: f32 = 0.4;
const COOLING: f32 = 0.45;
// How long a dead spark waits to be thrown again, on average, s.
const WAIT: f32 = 1.5;

fn thrown(random: ptr<function, u32>) -> Spark {
    let aim = rand_vec2f(random);
    let sideways = 0.5 * sqrt(aim.x) * vec2(cos(PI_2 * aim.y), sin(PI_2 * aim.y));
    let velocity = normalize(vec3(sideways.x, 1.0, sideways.y)) * mix(6.0, 9.0, rand_f(random));
    return Spark(fountain.nozzle, mix(0.6, 1.0, rand_f(random)), velocity, 0.0);
}

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    var spark = sparks[id.x];
    // This runs once for each camera. For all but the first, no time has passed.
    var elapsed = clamp(fountain.seconds - spark.seconds, 0.0, 0.25);
    var random = id.x * 0x9e3779b9u ^ bitcast<u32>(fountain.seconds);
    if spark.heat == 0.0 && rand_f(&random) < elapsed / WAIT {
        spark = thrown(&random);
        elapsed *= rand_f(&random);
    }
    if spark.heat > 0.0 {
        spark.velocity += (GRAVITY - DRAG * spark.velocity) * elapsed;
        spark.position += spark.velocity * elapsed;
        spark.heat *= exp(-COOLING * elapsed);

        let surface = water_at(water, spark.position.xz);
        let is_doused = surface.is_wet && spark.position.y < surface.position.y;
        if is_doused || spark.heat < 0.05 {
            spark.heat = 0.0;
        }
    }
    spark.seconds = fountain.seconds;
    sparks[id.x] = spark;
}
