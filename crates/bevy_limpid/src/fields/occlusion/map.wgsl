// Draws the overhead occlusion map: the height of the lowest downward face over each place. `overhang.wgsl` reads it.

#import limpid::fields::occlusion::shared::HIGHEST_OCCLUDER

// The rows of a matrix from a mesh to the map: x and z from −1 to 1, and y in metres above the still level.
struct Instance {
    @location(1) to_x: vec4f,
    @location(2) to_y: vec4f,
    @location(3) to_z: vec4f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) is_mirrored: u32,
}

@vertex
fn vertex(@location(0) position: vec3f, instance: Instance) -> Varyings {
    let point = vec4(position, 1.0) * mat3x4(instance.to_x, instance.to_y, instance.to_z);
    let is_mirrored = dot(cross(instance.to_x.xyz, instance.to_y.xyz), instance.to_z.xyz) < 0.0;
    return Varyings(vec4(point.x, -point.z, point.y / HIGHEST_OCCLUDER, 1.0), u32(is_mirrored));
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) faces_up: bool) -> @location(0) vec4f {
    if faces_up != (in.is_mirrored != 0u) {
        discard;
    }
    return vec4(1.0, in.position.z * HIGHEST_OCCLUDER, 0.0, 0.0);
}
