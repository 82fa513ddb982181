// Composites one slice of transparent objects over what is behind it. A wet object is relit as an opaque one would be,
// and the water or the mist in front of it is added. `layers.rs` says how a slice is drawn.

#import limpid::effects::transparents::shared::{
    BLENDED, GLARE, REFRACTION, SLICE_COLOR, SLICE_DEPTH, SURFACE_DEPTH, SliceSource, TINT,
}
#import limpid::fields::bodies::local_water::{NO_SURF, enter, local}
#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::dry::places::is_dry_side
#import limpid::fields::weather::mist::has_mist
#import limpid::gpu::samplers::nearest
#import limpid::gpu::shared::SOURCE
#import limpid::maths::fresnel::refracted_cosine
#import limpid::maths::medium::{contrast_left, share_unscattered}
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::in_scattering::froxels::{froxel_light_before, mist_before}
#import limpid::shading::medium::open_water::{daylight_at, open_water, the_medium, upwelling}
#import limpid::shading::medium::path::{is_wet_lens, water_along}
#import limpid::shading::relight::painted::painted_from_below
#import limpid::shading::relight::simple::wet_radiance
#import limpid::shading::relight::submerged::submerged_radiance
#import limpid::shading::scene::normals::normal_from
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::haze::without_fog
#import limpid::surface::heights::clipmap::depth_of
#import limpid::view::screen::{linear_depth, pixel_size_at, point_at, ray_through}
#import limpid::view::shared::IN_WATER
#import limpid::view::view::view

// The least cover that light is divided by. An additive blend has none, so its light counts as the object's own.
const LEAST_COVER: f32 = 1e-4;

@group(1) @binding(SOURCE) var<uniform> slice: SliceSource;
@group(1) @binding(SLICE_COLOR) var drawn: texture_2d<f32>;
@group(1) @binding(SLICE_DEPTH) var drawn_depth: texture_2d<f32>;
@group(1) @binding(SURFACE_DEPTH) var surface_depth: texture_2d<f32>;

// Whether the slice is beyond the surface. Each entry point fixes it, so that the compiler drops the other case.
var<private> is_beyond: bool;

// The light that reaches the eye, or the surface, is `added` + `left` × the object's own.
struct InScattering {
    added: vec3f,
    left: vec3f,
    // The object's depth under the waves, m. It is negative if the object is dry.
    depth: f32,
}

// Along the camera's axis, m. It is zero where there is nothing.
fn depth_in(depths: texture_2d<f32>, pixel: vec2f) -> f32 {
    let buffer_depth = textureSampleLevel(
        depths, nearest, (pixel + view.viewport.xy) / vec2f(textureDimensions(depths)), 0.0,
    ).r;
    return select(0.0, linear_depth(pixel, buffer_depth), buffer_depth > 0.0);
}

// Under MSAA an object can cover part of a pixel and miss its centre, so a neighbour lends its depth.
fn depth_of_slice(pixel: vec2f) -> f32 {
    var depth = 0.0;
    for (var i = 4; i < 13 && depth == 0.0; i++) {
        depth = depth_in(drawn_depth, pixel + vec2f(vec2(i % 3, i / 3 % 3) - 1));
    }
    // The part of an object that is in front of the surface is drawn later, straight on the scene.
    if is_beyond && slice.straddles != 0u {
        let surface = depth_in(surface_depth, pixel);
        return select(0.0, depth, surface > 0.0 && surface < depth);
    }
    return depth;
}

// Between the surface and an object that is seen from the air.
fn in_scattering_from_above(point: vec3f, ray: vec3f) -> InScattering {
    enter(slice.body, point.xz + view.eye.xz, 0.0, NO_SURF);
    let medium = the_medium();
    let depth = max(depth_of(point), 0.0);
    let descent = refracted_cosine(saturate(-ray.y));
    let left = contrast_left(medium, depth / descent);
    if is_stylized(local.body) {
        return InScattering(open_water(medium, 0.0, vec3(0.0, -1.0, 0.0)) * (1.0 - left), left, -1.0);
    }
    return InScattering(
        upwelling(medium, descent) * sky.entering * (1.0 - daylight_at(medium, depth) * left), left, depth,
    );
}

fn in_scattering_before(pixel: vec2f, point: vec3f) -> InScattering {
    let ray = ray_through(pixel);
    if is_beyond {
        if is_wet_lens(pixel) {
            return InScattering(vec3(0.0), vec3(1.0), -1.0);
        }
        return in_scattering_from_above(point, ray.direction);
    }
    let path = water_along(pixel, point);
    if !path.is_direct {
        var mist = vec4(0.0);
        if has_mist() {
            mist = mist_before(pixel, ray, distance(point, ray.origin));
        }
        return InScattering(mist.rgb, vec3(1.0 - mist.a), -1.0);
    }
    let medium = the_medium();
    let is_wet = !path.has_left && !is_dry_side(point, -ray.direction);
    let depth = select(-1.0, max(depth_of(point), 0.0), is_wet);
    var left = contrast_left(medium, path.length);
    var added = open_water(medium, path.depth, ray.direction);
#ifdef MOBILE
    left *= select(1.0, share_unscattered(medium, path.length), is_wet);
#else
    // At the waterline in mist, the froxels hold the mist's light by now.
    if view.side == IN_WATER || !has_mist() {
        added += froxel_light_before(pixel, path.length);
    }
#endif
    let behind = open_water(medium, select(path.depth, depth, is_wet && !is_stylized(0u)), ray.direction);
    return InScattering(max(added - behind * left, vec3(0.0)), left, depth);
}

// `radiance` is what Bevy gave an object that is `depth` metres under the waves.
fn relit(radiance: vec3f, pixel: vec2f, point: vec3f, depth: f32) -> vec3f {
    let blur = 2.0 * pixel_size_at(point);
    if is_stylized(local.body) {
        return painted_from_below(radiance, point.xz + view.eye.xz, depth, blur, 1.0);
    }
#ifdef MOBILE
    return wet_radiance(the_medium(), radiance, point, depth, blur);
#else
    let around = vec4(
        depth_in(drawn_depth, pixel + vec2(1.0, 0.0)), depth_in(drawn_depth, pixel - vec2(1.0, 0.0)),
        depth_in(drawn_depth, pixel + vec2(0.0, 1.0)), depth_in(drawn_depth, pixel - vec2(0.0, 1.0)),
    );
    let normal = normal_from(vec2i(pixel), point, dot(point, view.forward), around);
    return submerged_radiance(the_medium(), without_fog(radiance, point), point, normal, depth, pixel);
#endif
}

fn texel_at(position: vec4f) -> vec4f {
    return clamp(textureLoad(drawn, vec2i(position.xy), 0), vec4(0.0), vec4(HALF_LIMIT));
}

// The share of what is behind a tinting slice that it lets through.
fn kept_at(position: vec4f) -> vec4f {
    let texel = texel_at(position);
    if all(texel.rgb == vec3(GLARE)) {
        return vec4(1.0);
    }
    return select(texel / GLARE, vec4(1.0), depth_of_slice(position.xy - view.viewport.xy) == 0.0);
}

// A slice's light and cover, premultiplied.
fn added_at(position: vec4f) -> vec4f {
    let pixel = position.xy - view.viewport.xy;
    let texel = texel_at(position);
    if all(texel == vec4(0.0)) || (slice.content == TINT && all(texel.rgb == vec3(GLARE))) {
        return vec4(0.0);
    }
    let depth = depth_of_slice(pixel);
    if depth == 0.0 {
        return vec4(0.0);
    } else if slice.content == REFRACTION {
        return texel;
    }
    let point = point_at(pixel, depth);
    let between = in_scattering_before(pixel, point);
    if slice.content == TINT {
        // The water in front of it is not tinted.
        return vec4(between.added * (1.0 - texel.rgb / GLARE), 0.0);
    }
    var light = texel.rgb;
    if between.depth >= 0.0 && slice.is_lit == 0u {
        let cover = max(texel.a, LEAST_COVER);
        light = min(cover * relit(light / cover, pixel, point, between.depth), vec3(HALF_LIMIT));
    }
    if slice.content == BLENDED {
        return vec4(between.left * light + between.added * saturate(texel.a), saturate(texel.a));
    }
    // Bevy's refraction already holds the glass's own light, neither relit nor dimmed, so that is taken out again.
    return vec4(between.left * light - select(texel.rgb, vec3(0.0), is_beyond), 0.0);
}

@fragment
fn keep_on_scene(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return kept_at(position);
}

@fragment
fn add_on_scene(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return added_at(position);
}

@fragment
fn keep_on_layer(@builtin(position) position: vec4f) -> @location(0) vec4f {
    is_beyond = true;
    return kept_at(position);
}

@fragment
fn add_on_layer(@builtin(position) position: vec4f) -> @location(0) vec4f {
    is_beyond = true;
    return added_at(position);
}
