// Carries a mesh with the water that rests at its origin, and tilts it with the surface. The y of its
// `Transform` is its height above the surface.

#import bevy_pbr::mesh_functions::{get_world_from_local, mesh_normal_local_to_world}
#import bevy_pbr::view_transformations::position_world_to_clip
#import bevy_render::globals::Globals
#import limpid::water::water_from

#ifdef PREPASS_PIPELINE
#import bevy_pbr::prepass_io::{Vertex, VertexOutput}
@group(0) @binding(1) var<uniform> globals: Globals;
#else
#import bevy_pbr::forward_io::{Vertex, VertexOutput}
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var water: texture_2d_array<u32>;

// Turns a vector by the shortest rotation that takes +Y to `up`.
fn tilted(vector: vec3f, up: vec3f) -> vec3f {
    let axis = vec3(up.z, 0.0, -up.x);
    return vector * up.y + cross(axis, vector) + axis * dot(axis, vector) / (1.0 + up.y);
}

@vertex
fn vertex(in: Vertex) -> VertexOutput {
    let world_from_local = get_world_from_local(in.instance_index);
    let rest = world_from_local[3].xz;
    let surface = water_from(water, rest);
    let offset = (world_from_local * vec4(in.position, 1.0)).xyz - vec3(rest.x, 0.0, rest.y);
    let position = surface.position + tilted(offset, surface.normal);

    var out: VertexOutput;
    out.world_position = vec4(position, 1.0);
    out.position = position_world_to_clip(position);
    out.color = in.color;
    out.instance_index = in.instance_index;
#ifndef PREPASS_PIPELINE
    out.world_normal = tilted(mesh_normal_local_to_world(in.normal, in.instance_index), surface.normal);
#else ifdef NORMAL_PREPASS_OR_DEFERRED_PREPASS
    out.world_normal = tilted(mesh_normal_local_to_world(in.normal, in.instance_index), surface.normal);
#endif
#ifdef MOTION_VECTOR_PREPASS
#ifdef PREPASS_PIPELINE
    out.previous_world_position = vec4(position - surface.velocity * globals.delta_time, 1.0);
#endif
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.unclipped_depth = out.position.z;
    out.position.z = min(out.position.z, 1.0);
#endif
    return out;
}
