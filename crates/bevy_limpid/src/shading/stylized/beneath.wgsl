// What shows through stylised water. Its refraction is a shift on the screen, not a ray.

#import limpid::fields::bodies::shared::Style
#import limpid::shading::medium::open_water::{BOTTOMLESS, LOWEST_SIGHT}
#import limpid::shading::scene::bindings::scene_color
#import limpid::shading::scene::classified::depth_in_scene
#import limpid::shading::scene::copied::scene_at
#import limpid::view::screen::{clamped_to_screen, pixel_of, point_at}
#import limpid::view::view::view

// A slope of 1 at an intensity of 1 shifts the bed by this many metres. Set by eye.
const SHIFT: f32 = 8.0;

struct Seen {
    // As Bevy lit it.
    color: vec3f,
    // From the eye.
    point: vec3f,
    // Straight down from the surface, m. It is negative for an object in front.
    depth: f32,
}

fn seen_at(pixel: vec2f, surface: vec3f) -> Seen {
    let inside = clamped_to_screen(pixel);
#ifdef MOBILE
    let texel = scene_at(inside);
#else
    let texel = vec4(textureLoad(scene_color, vec2i(inside), 0).rgb, abs(depth_in_scene(inside)));
#endif
    let along = texel.a;
    if along == 0.0 {
        return Seen(vec3(0.0), surface, BOTTOMLESS);
    }
    let point = point_at(floor(inside) + 0.5, along);
    let depth = max(surface.y - point.y, LOWEST_SIGHT * (along - dot(surface, view.forward)));
    return Seen(texel.rgb, point, select(depth, -1.0, along < dot(surface, view.forward)));
}

// Under MSAA, water shows in part of a pixel whose depth is that of an object in front. It borrows from a neighbour.
fn seen_behind(pixel: vec2f, surface: vec3f) -> Seen {
    var seen = seen_at(pixel, surface);
    for (var i = 0; i < 9 && seen.depth < 0.0; i++) {
        seen = seen_at(pixel + vec2f(vec2(i % 3, i / 3) - 1), surface);
    }
    return seen;
}

fn refraction_mask(style: Style, depth: f32) -> f32 {
    return saturate((depth - style.refraction_fade_start) / max(style.refraction_fade_range, 1e-4));
}

// The refracted bed. The shift shrinks where it would land on something shallow, and never lands out of the water.
fn seen_through(style: Style, straight: Seen, surface: vec3f, slope: vec2f, pixel: vec2f) -> Seen {
    let way = SHIFT * style.refraction_intensity * slope;
    let shift = (pixel_of(surface + vec3(way.x, 0.0, way.y)) - pixel_of(surface))
        * refraction_mask(style, straight.depth);
    let bent = pixel + shift * refraction_mask(style, seen_at(pixel + shift, surface).depth);
    let seen = seen_at(bent, surface);
    if seen.depth < 0.0 || (seen.point.y > surface.y + 0.1 && seen.depth < BOTTOMLESS) {
        return straight;
    }
    return seen;
}
