// Lays one slice of transparent things on what is behind it. A wet thing is relit as an opaque one would be, and the water
// or the mist in front of it is put on. `layers.rs` says how a slice is drawn.

#import limpid::bodies::site::{NO_SURF, enter, site}
#import limpid::fields::heights::depth_of
#import limpid::frame::bindings::{IN_WATER, has_mist, nearest, sky, view}
#import limpid::frame::screen::{linear_depth, pixel_size_at, point_at, ray_through}
#import limpid::light::fresnel::refracted_cosine
#import limpid::light::medium::contrast_left
#import limpid::light::open_water::{daylight_at, open_water, the_medium, upwelling}
#import limpid::stylized::maps::painted_from_below
#import limpid::stylized::palette::is_stylized
#import limpid::volume::dry::is_dry_side
#import limpid::volume::path::{is_wet_lens, water_along}
#import limpid::volume::veil::{beams_before, mist_before}
#ifdef FORWARD
#import limpid::forward::bed::{share_unscattered, wet_radiance}
#else
#import limpid::light::haze::without_fog
#import limpid::light::submerged::submerged_radiance
#import limpid::survey::normals::normal_from
#endif

// See `Content` and `GLARE` in `layers.rs`.
const BLENDED: u32 = 0u;
const TINT: u32 = 1u;
const REFRACTION: u32 = 2u;
const GLARE: f32 = 1024.0;
// Light with less cover than this is a thing's own, as an additive blend's is.
const LEAST_COVER: f32 = 1e-4;

struct Slice {
    content: u32,
    // The row of the water that it lies in.
    body: u32,
    // Whether some of it may be on the lens's own side of the surface.
    straddles: u32,
    padding: u32,
}

@group(1) @binding(40) var<uniform> slice: Slice;
@group(1) @binding(48) var drawn: texture_2d<f32>;
@group(1) @binding(49) var drawn_depth: texture_2d<f32>;
@group(1) @binding(50) var surface_depth: texture_2d<f32>;

// Whether the slice is beyond the surface. Each entry point sets it, so that the other case folds away.
var<private> is_beyond: bool;

// The light that reaches the eye, or the surface, is `added` + `left` × the thing's own.
struct Veil {
    added: vec3f,
    left: vec3f,
    // Of the thing under the waves, m. It is negative if the thing is dry.
    depth: f32,
}

// Along the camera's axis, m. It is zero where there is nothing.
fn depth_in(depths: texture_2d<f32>, pixel: vec2f) -> f32 {
    let buffer_depth = textureSampleLevel(depths, nearest, (pixel + view.viewport.xy) / vec2f(textureDimensions(depths)), 0.0).r;
    return select(0.0, linear_depth(pixel, buffer_depth), buffer_depth > 0.0);
}

// Under MSAA a thing can cover part of a pixel and miss its centre, so a neighbour lends its depth.
fn depth_of_slice(pixel: vec2f) -> f32 {
    var depth = 0.0;
    for (var i = 4; i < 13 && depth == 0.0; i++) {
        depth = depth_in(drawn_depth, pixel + vec2f(vec2(i % 3, i / 3 % 3) - 1));
    }
    // The part of a thing that is in front of the surface is drawn later, straight on the picture.
    if is_beyond && slice.straddles != 0u {
        let surface = depth_in(surface_depth, pixel);
        return select(0.0, depth, surface > 0.0 && surface < depth);
    }
    return depth;
}

// Between the surface and a thing that is seen from the air.
fn veil_from_above(point: vec3f, ray: vec3f) -> Veil {
    enter(slice.body, point.xz + view.eye.xz, 0.0, NO_SURF);
    let medium = the_medium();
    let depth = max(depth_of(point), 0.0);
    let descent = refracted_cosine(saturate(-ray.y));
    let left = contrast_left(medium, depth / descent);
    if is_stylized(site.body) {
        return Veil(open_water(medium, 0.0, vec3(0.0, -1.0, 0.0)) * (1.0 - left), left, -1.0);
    }
    return Veil(upwelling(medium, descent) * sky.entering * (1.0 - daylight_at(medium, depth) * left), left, depth);
}

fn veil_before(pixel: vec2f, point: vec3f) -> Veil {
    let ray = ray_through(pixel);
    if is_beyond {
        if is_wet_lens(pixel) {
            return Veil(vec3(0.0), vec3(1.0), -1.0);
        }
        return veil_from_above(point, ray.direction);
    }
    let path = water_along(pixel, point);
    if !path.is_direct {
        var mist = vec4(0.0);
        if has_mist() {
            mist = mist_before(pixel, ray, distance(point, ray.origin));
        }
        return Veil(mist.rgb, vec3(1.0 - mist.a), -1.0);
    }
    let medium = the_medium();
    let is_wet = !path.has_left && !is_dry_side(point, -ray.direction);
    let depth = select(-1.0, max(depth_of(point), 0.0), is_wet);
    var left = contrast_left(medium, path.length);
    var added = open_water(medium, path.depth, ray.direction);
#ifdef FORWARD
    left *= select(1.0, share_unscattered(medium, path.length), is_wet);
#else
    // At the waterline in mist, the froxels hold the mist's light by now.
    if view.lens == IN_WATER || !has_mist() {
        added += beams_before(pixel, path.length);
    }
#endif
    let behind = open_water(medium, select(path.depth, depth, is_wet && !is_stylized(0u)), ray.direction);
    return Veil(max(added - behind * left, vec3(0.0)), left, depth);
}

// `radiance` is what Bevy gave a thing that is `depth` metres under the waves.
fn relit(radiance: vec3f, pixel: vec2f, point: vec3f, depth: f32) -> vec3f {
    let blur = 2.0 * pixel_size_at(point);
    if is_stylized(site.body) {
        return painted_from_below(radiance, point.xz + view.eye.xz, depth, blur, 1.0);
    }
#ifdef FORWARD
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
    return clamp(textureLoad(drawn, vec2i(position.xy), 0), vec4(0.0), vec4(60000.0));
}

// What a slice that tints lets through of what is behind it.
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
    let veil = veil_before(pixel, point);
    if slice.content == TINT {
        // The water in front of it is not tinted.
        return vec4(veil.added * (1.0 - texel.rgb / GLARE), 0.0);
    }
    var light = texel.rgb;
    if veil.depth >= 0.0 {
        let cover = max(texel.a, LEAST_COVER);
        light = min(cover * relit(light / cover, pixel, point, veil.depth), vec3(60000.0));
    }
    if slice.content == BLENDED {
        return vec4(veil.left * light + veil.added * saturate(texel.a), saturate(texel.a));
    }
    // A refraction has brought the glass's own light along, neither relit nor dimmed.
    return vec4(veil.left * light - select(texel.rgb, vec3(0.0), is_beyond), 0.0);
}

@fragment
fn keep_on_picture(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return kept_at(position);
}

@fragment
fn add_on_picture(@builtin(position) position: vec4f) -> @location(0) vec4f {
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
