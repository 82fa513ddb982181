// Draws each living spark as a streak that faces the camera. All the numbers are set by eye.

#import bevy_pbr::mesh_view_bindings::view
#import bevy_pbr::view_transformations::position_world_to_clip
#import particles::spark::Spark

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<storage> sparks: array<Spark>;

// Half of a streak's width, m, and the time that it trails behind its spark, s.
const RADIUS: f32 = 0.008;
const TRAIL: f32 = 0.03;

struct Streak {
    @builtin(position) position: vec4f,
    // From −1 to 1 across it, and from 0 at its head to 1 at its tail.
    @location(0) corner: vec2f,
    @location(1) color: vec3f,
}

// A vertex of the mesh holds a corner of a streak, and the index of its spark.
@vertex
fn vertex(@location(0) in: vec3f) -> Streak {
    let spark = sparks[u32(in.z)];
    if spark.heat == 0.0 {
        return Streak();
    }
    let from_eye = spark.position - view.world_position;
    // A streak thinner than a pixel would flicker, so it is made wider and dimmer.
    let radius = max(RADIUS, 2.0 * length(from_eye) / (view.clip_from_view[1][1] * view.viewport.w));
    let across = normalize(cross(spark.velocity, from_eye));
    let position = spark.position + in.x * radius * across - in.y * TRAIL * spark.velocity;
    // It cools from yellow to red.
    let color = vec3(16.0, 9.0, 3.0) * pow(vec3(spark.heat), vec3(1.0, 2.0, 3.5));
    return Streak(position_world_to_clip(position), in.xy, color * RADIUS / radius);
}

@fragment
fn fragment(in: Streak) -> @location(0) vec4f {
    return vec4(in.color * saturate(1.0 - abs(in.corner.x)) * saturate(1.0 - in.corner.y), 0.0);
}
