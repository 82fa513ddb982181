// Relights the opaque scene. It fills `scene_color` and the first level of `pyramid`, a square of 2 × 2 pixels at a
// time.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::extent::has_open_sides
#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::bodies::statistics::slope_deviation
#import limpid::gpu::shared::{COLOR_OUTPUT, OUTPUT}
#import limpid::maths::already_lit::share_already_lit
#import limpid::maths::fresnel::refracted_cosine
#import limpid::maths::medium::{contrast_left, share_blurred}
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::medium::open_water::{daylight_at, open_water, the_medium, upwelling}
#import limpid::shading::medium::path::{is_wet_lens, water_along}
#import limpid::shading::relight::painted::painted_from_below
#import limpid::shading::relight::submerged::submerged_radiance
#import limpid::shading::scene::classified::{DEPTH_RANGES, DRY, NO_RANGE, RIPPLE_BLUR, WET, depths_at, holds_any}
#import limpid::shading::scene::normals::normal_at
#import limpid::shading::scene::objects::enter_object
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::haze::without_air
#import limpid::surface::heights::clipmap::depth_of
#import limpid::surface::samples::samples::body_at
#import limpid::view::screen::{pixel_size_at, point_at, toward_eye}
#import limpid::view::targets::view_color
#import limpid::view::view::view

// Pixels can share their relighting if their colours, and their depths, are within these ratios. Set by eye.
const ALIKE_COLOR: f32 = 1.6;
const ALIKE_DEPTH: f32 = 1.03;

@group(1) @binding(OUTPUT) var halved: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(COLOR_OUTPUT) var output: texture_storage_2d<rgba16float, write>;

// The depth of the pixel for which the local water was last looked up, m.
var<private> entered_depth: f32;

fn drawn_at(texel: vec2i) -> vec4f {
    return vec4(
        clamp(textureLoad(view_color, texel + vec2i(view.viewport.xy), 0).rgb, vec3(0.0), vec3(HALF_LIMIT)), 1.0,
    );
}

// Where MSAA has mixed a pixel with what is behind it, a neighbour on the same surface lends its colour.
fn unmixed(texel: vec2i, depths: vec2f) -> vec2i {
    var best = texel;
    var least = 0.1 * abs(depths.x);
    for (var i = 0; i < 9 && depths.y < 0.0; i++) {
        let neighbour = clamp(texel + vec2(i % 3, i / 3) - 1, vec2(0), vec2i(view.viewport.zw) - 1);
        let there = depths_at(neighbour);
        if there.y > 0.0 && abs(there.x - depths.x) < least {
            least = abs(there.x - depths.x);
            best = neighbour;
        }
    }
    return best;
}

// The water turns an object's colour into a contrast with open water: `gain` × colour + `shift`.
struct Relit {
    gain: vec3f,
    shift: vec3f,
    // The share that is scattered on the way.
    blurred: f32,
    // Whether the surface will blur it over more than this square of pixels.
    is_coarse: bool,
}

fn relit_at(texel: vec2i, depth: f32, drawn: vec3f) -> Relit {
    let pixel = vec2f(texel) + 0.5;
    let point = point_at(pixel, depth);
    let eye = toward_eye(point);
    let normal = normal_at(texel, point, depth);
    // The local water changes slowly, so the pixels of a square share it unless they are far apart.
    let body = body_at(vec2u(texel));
    if body != local.body || abs(depth - entered_depth) > 0.05 * depth {
        enter_object(vec2u(texel), point);
        entered_depth = depth;
    }
    let under = max(depth_of(point), 0.0);
    let medium = the_medium();
    let direct = water_along(pixel, point);
    if is_stylized(local.body) {
        // Seen from above, it is coloured when the surface is shaded.
        let blur = pixel_size_at(point) * inverseSqrt(max(dot(normal, eye), 0.02));
        let tinted = painted_from_below(drawn, point.xz + view.eye.xz, under, blur, saturate(0.2 + normal.y));
        let contrast = (tinted - open_water(medium, view.depth, -eye)) * contrast_left(medium, direct.length);
        return Relit(vec3(0.0), select(without_air(drawn, point), contrast, direct.is_direct), 0.0, false);
    }
    let clear = without_air(drawn, point);
    let already_lit = share_already_lit(textureLoad(view_color, texel + vec2i(view.viewport.xy), 0).a);
    let radiance = mix(submerged_radiance(medium, clear, point, normal, under, pixel), clear, already_lit);
    let descent = refracted_cosine(saturate(eye.y));
    var path = under / descent;
    var behind = upwelling(medium, descent) * sky.entering * daylight_at(medium, under);
    if direct.is_direct {
        path = direct.length;
        behind = open_water(medium, under, -eye);
    }
    // Estimates the slopes that a pixel of this size cannot resolve, and the blur that `physical/refraction.wgsl` makes
    // of them. The factors are set by eye.
    let size = pixel_size_at(point);
    let roughness = slope_deviation() * saturate(sqrt(size / 0.05)) * bodies[local.body].overrides.roughness;
    let is_coarse = !direct.is_direct && RIPPLE_BLUR * roughness * path > 0.6 * size;
    let left = contrast_left(medium, path);
    return Relit(radiance * left / max(drawn, vec3(1e-12)), -behind * left, share_blurred(medium, path), is_coarse);
}

// Whether a pixel can reuse its neighbour's relighting. Each is a colour and a depth, so a shadow's edge parts them.
fn is_alike(one: vec4f, other: vec4f) -> bool {
    let limits = vec4(vec3(ALIKE_COLOR), ALIKE_DEPTH);
    return all(one < limits * other) && all(other < limits * one);
}

@compute @workgroup_size(8, 8, 1)
fn relight(@builtin(global_invocation_id) id: vec3u) {
    if !holds_any(DRY) && !holds_any(WET) && !has_open_sides() {
        return;
    }
    var dry = vec4(0.0);
    var wet = vec4(0.0);
    var ranges = vec4(NO_RANGE, NO_RANGE);
    var relit: Relit;
    var last_relit = vec4(0.0);
    for (var i = 0; i < 4; i++) {
        let texel = 2 * vec2i(id.xy) + vec2(i % 2, i / 2);
        if any(vec2f(texel) >= view.viewport.zw) {
            continue;
        }
        let depths = depths_at(texel);
        if depths.x == 0.0 {
            wet.a += 0.25;
            // The sky shows through the water's sides.
            if has_open_sides() {
                textureStore(output, texel, drawn_at(texel));
            }
            continue;
        }
        let source = unmixed(texel, depths);
        var color = drawn_at(source);
        // The margins cover the rounding to half floats.
        let range = min(abs(depths) * vec2(0.999, 1.001), vec2(65000.0));
        if depths.x > 0.0 {
            dry += 0.25 * color;
            wet.a += 0.25 * f32(is_wet_lens(vec2f(texel)));
            ranges = vec4(min(ranges.x, range.x), max(ranges.y, range.y), ranges.zw);
        } else {
            let seen = vec4(color.rgb, abs(depths_at(source).x));
            if !(relit.is_coarse && is_alike(seen, last_relit)) {
                relit = relit_at(source, seen.w, seen.rgb);
                last_relit = seen;
            }
            color = clamp(
                vec4(relit.gain * max(seen.rgb, vec3(1e-12)) + relit.shift, relit.blurred),
                vec4(-HALF_LIMIT),
                vec4(HALF_LIMIT),
            );
            wet += 0.25 * vec4(color.rgb * color.a, color.a);
            ranges = vec4(ranges.xy, min(ranges.z, range.x), max(ranges.w, range.y));
        }
        textureStore(output, texel, color);
    }
    textureStore(halved, id.xy, DRY, dry);
    textureStore(halved, id.xy, WET, wet);
    textureStore(halved, id.xy, DEPTH_RANGES, ranges);
}
