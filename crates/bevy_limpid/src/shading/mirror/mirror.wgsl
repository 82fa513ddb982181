// Reads the mirror camera's image. Each colour is premultiplied by the share of the sky that it hides, which is in `a`.

#import limpid::fields::bodies::local_water::local
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::nearest
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::mirror::shared::{MIRROR_COLOR, MIRROR_DEPTH}
#import limpid::view::screen::{dither, pixel_of, pixel_size_at}
#import limpid::view::view::{is_plain, is_steady}

// The samples that blur a reflection.
const TAPS: f32 = 5.0;
// They span this many standard deviations of the rays. Set by eye.
const TAP_SPAN: f32 = 2.4;
// The rays' standard deviation, rad, for each unit of the slopes'. Set by eye.
const MIRROR_SPREAD: f32 = 1.5;
// A ray is followed this far, m, where a flat mirror would show sky; and never farther than the second. Set by eye.
const USUAL_DISTANCE: f32 = 20.0;
const FARTHEST_MIRRORED: f32 = 1e3;
// The mirror serves water within this height of the reference body's still level, m. Set by eye.
const LEVEL_SLACK: f32 = 0.5;

@group(1) @binding(MIRROR_COLOR) var mirror_color: texture_2d<f32>;
#ifdef MOBILE
@group(1) @binding(MIRROR_DEPTH) var mirror_depth: texture_2d<f32>;

fn mirror_depth_at(texel: vec2i) -> f32 {
    return textureSampleLevel(
        mirror_depth, nearest, (vec2f(texel) + 0.5) / vec2f(textureDimensions(mirror_depth)), 0.0,
    ).r;
}
#else
@group(1) @binding(MIRROR_DEPTH) var mirror_depth: texture_depth_2d;

fn mirror_depth_at(texel: vec2i) -> f32 {
    return textureLoad(mirror_depth, texel, 0);
}
#endif

// Whether the view has planar reflections.
fn has_mirror() -> bool {
    return !is_plain && frame.mirror.is_planar != 0u;
}

// Whether it has them for the local water. They are drawn for the reference body's level alone.
fn has_mirror_here() -> bool {
    return has_mirror() && abs(local.level) < LEVEL_SLACK;
}

// What the mirror camera shows in line with a point, and where that is. The colour's `a` is 0 where there is nothing.
struct Mirrored {
    color: vec4f,
    point: vec3f,
}

fn in_mirror(point: vec3f) -> Mirrored {
    let clip = frame.mirror.clip_from_eye * vec4(point, 1.0);
    let ndc = clamp(clip.xy / max(clip.w, 1e-3), vec2(-0.9999), vec2(0.9999));
    let texel = vec2i((0.5 + vec2(0.5, -0.5) * ndc) * vec2f(textureDimensions(mirror_color)));
    let depth = mirror_depth_at(texel);
    let seen = frame.mirror.eye_from_clip * vec4(ndc, max(depth, 1e-9), 1.0);
    let color = vec4(min(textureLoad(mirror_color, texel, 0).rgb, vec3(HALF_LIMIT)), 1.0);
    return Mirrored(select(vec4(0.0), color, depth > 0.0), seen.xyz / seen.w);
}

// The image is that of a flat mirror. To keep a reflection joined to its object on any wave, the true `ray` is followed
// as far as the object that the flat mirror shows, and the image is read there.
fn mirrored(origin: vec3f, ray: vec3f, spread: vec3f) -> vec4f {
    let flat = in_mirror(origin);
    var distance = select(USUAL_DISTANCE, min(length(flat.point - origin), FARTHEST_MIRRORED), flat.color.a > 0.0);
    let first = in_mirror(origin + ray * distance);
    distance = select(distance, min(length(first.point - origin), FARTHEST_MIRRORED), first.color.a > 0.0);
    var sum = vec4(0.0);
    // The taps are staggered from pixel to pixel, so that they blur an edge instead of repeating it.
    let stagger = select(dither(pixel_of(origin)), 0.5, is_steady());
    for (var tap = 0.0; tap < TAPS; tap += 1.0) {
        let seen = in_mirror(origin + (ray + TAP_SPAN * ((tap + stagger) / TAPS - 0.5) * spread) * distance);
        // The image is clipped at the troughs, so it holds some submerged objects. Those are rejected, as are objects
        // behind the ray's origin.
        let slack = 0.05 + 2.0 * pixel_size_at(origin);
        sum += seen.color * f32(seen.point.y > origin.y - slack && dot(seen.point - origin, ray) > -4.0 * slack);
    }
    return sum / TAPS;
}

// The planar reflection, or zero if there is none. `deviation` is that of the slopes within the pixel.
fn mirrored_if_any(origin: vec3f, ray: vec3f, deviation: f32) -> vec4f {
    if has_mirror_here() {
        return mirrored(origin, ray, vec3(0.0, MIRROR_SPREAD * deviation, 0.0));
    }
    return vec4(0.0);
}

// What the mirror camera shows in a direction. It is negative outside the camera's field of view.
fn seen_by_mirror(direction: vec3f) -> vec4f {
    let clip = frame.mirror.clip_from_eye * vec4(direction, 0.0);
    return select(vec4(-1.0), in_mirror(1e6 * direction).color, max(abs(clip.x), abs(clip.y)) < clip.w);
}
