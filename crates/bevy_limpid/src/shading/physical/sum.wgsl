// Adds up a pixel of physical water. The desktop and mobile paths each gather the terms in their own way.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::local
#import limpid::maths::footprint::Footprint
#import limpid::maths::fresnel::REFRACTIVE_INDEX
#import limpid::maths::medium::{Medium, contrast_left, share_blurred}
#import limpid::maths::numbers::PI
#import limpid::physical::layers::Layers
#import limpid::shading::beyond::beyond::behind_transparents
#import limpid::shading::duckweed::duckweed::with_duckweed
#import limpid::shading::foam::{Foam, albedo_of, clouded}
#import limpid::shading::medium::open_water::{blurred_underside, the_medium}
#import limpid::shading::physical::hook::shade
#import limpid::shading::physical::overrides::overridden_reflection
#import limpid::shading::physical::sheer::{TUBE_REFLECTION, through_breaker}
#import limpid::shading::sky::bindings::sky
#import limpid::view::screen::toward_eye
#import limpid::view::shared::SLOW_CYCLE_SECONDS
#import limpid::view::view::view

// Foam lets through about this share of the light on it, and spreads that evenly. Set by eye.
const FOAM_TRANSMITTANCE: f32 = 0.35;

// The radiance of the lights' own reflections.
struct Glints {
    // From lamps, and from suns whose shadow maps say where they are hidden.
    seen: vec3f,
    // From suns with no shadow map. An object that hides the sky along the reflected ray hides these too.
    with_the_sky: vec3f,
}

// `mirror` is the sky's reflection, with the reflectance in `a`. `objects` are premultiplied by the sky that they hide.
fn reflected_light(mirror: vec4f, objects: vec4f, glints: Glints) -> vec3f {
    let sky_side = mirror.rgb + glints.with_the_sky;
    return overridden_reflection(mirror.a * objects.rgb + (1.0 - objects.a) * sky_side + glints.seen);
}

// The light that comes up to the surface along the refracted ray.
struct Upwelling {
    ray: vec3f,
    // From the bed and from the water itself.
    radiance: vec3f,
    // The irradiance just under the surface.
    entering: vec3f,
    // The depth straight down to the bed that is seen, m.
    depth: f32,
}

// The part of that light that leaves the water, with the bubbles and any transparent objects in it.
fn transmitted_light(
    from_below: Upwelling, medium: Medium, foam: Foam, reflectance: f32, point: vec3f, pixel: vec2f,
) -> vec3f {
    let milky = clouded(max(from_below.radiance, vec3(0.0)), from_below.entering, medium, foam);
    let radiance = behind_transparents(milky * bodies[local.body].overrides.tint, point, from_below.ray, pixel);
    // Radiance spreads out by n² as it leaves the water.
    return (1.0 - reflectance) * radiance / (REFRACTIVE_INDEX * REFRACTIVE_INDEX);
}

// A pixel of the surface, and the irradiance on what floats there.
struct SurfacePixel {
    point: vec3f,
    normal: vec3f,
    footprint: Footprint,
    irradiance: vec3f,
}

// The radiance of a pixel seen from above, after the game's hook.
fn seen_from_above(at: SurfacePixel, water: vec3f, depth: f32, reflection: vec3f, foam: Foam) -> vec3f {
    let white = at.irradiance / PI;
    let from_anchor = at.point + view.eye;
    let sheer = through_breaker(the_medium(), toward_eye(at.point), at.normal);
    let layers = Layers(
        from_anchor + vec3(view.anchor.x, -local.level, view.anchor.y),
        at.normal,
        toward_eye(at.point),
        depth,
        SLOW_CYCLE_SECONDS * view.slow_cycle,
        white,
        water * (1.0 - sheer.a) + sheer.rgb * bodies[local.body].overrides.tint,
        reflection * mix(1.0, TUBE_REFLECTION, local.surge.curl.covered),
        albedo_of(foam) * white,
        foam.cover,
    );
    return with_duckweed(shade(layers), white, at.footprint);
}

// The part of the radiance `above`, along `ray`, that enters the water. `mirrored` is the underside's reflectance.
fn through_window(above: vec3f, mirrored: f32, point: vec3f, ray: vec3f, pixel: vec2f) -> vec3f {
    return (1.0 - mirrored) * REFRACTIVE_INDEX * REFRACTIVE_INDEX * behind_transparents(above, point, ray, pixel);
}

// The underside's contrast with open water, after a `path` of so many metres to the eye. `radiance` is without foam.
fn seen_from_below(radiance: vec3f, foam: Foam, medium: Medium, ray: vec3f, path: f32) -> vec3f {
    let foamy = mix(radiance, FOAM_TRANSMITTANCE * sky.entering / PI, foam.cover);
    return (foamy - blurred_underside(medium, ray)) * contrast_left(medium, path) * (1.0 - share_blurred(medium, path));
}
