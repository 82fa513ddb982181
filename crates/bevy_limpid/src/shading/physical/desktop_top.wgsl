// Gathers the light that leaves one pixel of water, seen from above, on the desktop path. Reflection and refraction
// share one normal.

#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::statistics::slope_deviation
#import limpid::fields::nearby::bindings::nearby
#import limpid::fields::occlusion::overhang::{has_occlusion, open_sky}
#import limpid::gpu::frame::frame
#import limpid::maths::facets::{normal_of, visible_facets}
#import limpid::maths::footprint::Footprint
#import limpid::maths::fresnel::{REFRACTIVE_INDEX, reflectance_from_air}
#import limpid::maths::medium::{Medium, glow}
#import limpid::shading::foam::{FOAM_WRAP, foam_in}
#import limpid::shading::lights::lamps::{lamp_from, lamp_unshadowed, lamps_near, toward_lamp}
#import limpid::shading::medium::open_water::{the_medium, upwelling}
#import limpid::shading::physical::contact::contact_foam
#import limpid::shading::physical::crests::{crest_color, crest_lobe}
#import limpid::shading::physical::glitter::glitter
#import limpid::shading::physical::overrides::{overridden_ray, overridden_roughness}
#import limpid::shading::physical::refraction::find_beneath
#import limpid::shading::physical::sum::{
    Glints, SurfacePixel, Upwelling, reflected_light, seen_from_above, transmitted_light,
}
#import limpid::shading::reflections::breakers::with_breaker
#import limpid::shading::reflections::objects::reflected_objects
#import limpid::shading::shadow::{casts_shadows, shadow_map_at, sunlit_surface, sunlit_water}
#import limpid::shading::sky::bindings::{LOW_SUN, sky}
#import limpid::shading::sky::reflection::{LEAST_RISE, reflected_sky}
#import limpid::surface::faces::with_faces
#import limpid::surface::heights::clipmap::clipmap_in
#import limpid::surface::slopes::slopes_in
#import limpid::view::screen::{dither, toward_eye}
#import limpid::view::view::view

// Shadows in the water are averaged over no more than this length of the refracted ray, m. Set by eye.
const DEEPEST_SHADOW: f32 = 6.0;
// Foam is a heap of bubbles, which takes light from every side. So it is lit as if it were level by this share. Set by
// eye.
const FOAM_FLATNESS: f32 = 0.4;
// Waves let light through, so foam in their shadow keeps this share of the sun. Set by eye.
const FOAM_IN_WAVE_SHADOW: f32 = 0.45;
// The share of a submerged lamp's light that comes up through foam. Set by eye.
const FOAM_FROM_BELOW: f32 = 0.3;

// The glow that a lamp under water makes along a ray.
fn lamp_glow(medium: Medium, slot: u32, origin: vec3f, ray: vec3f, length: f32) -> vec3f {
    var sum = vec3(0.0);
    for (var share = 0.1; share < 1.0; share += 0.2) {
        let step = toward_lamp(slot, origin, ray, vec2(0.0, length), share);
        let lamp = lamp_from(slot, origin + ray * step.x);
        sum += 0.2 * step.y * lamp.illuminance * glow(medium, dot(ray, lamp.direction))
            * exp(-medium.attenuation * (step.x + lamp.distance));
    }
    return sum * medium.attenuation;
}

fn desktop_top(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let eye = toward_eye(point);
    var waves = with_faces(slopes_in(footprint, cell), footprint.centre, eye, length(point));
    waves.roughness = overridden_roughness(waves.roughness, eye);
    let slope = waves.mesh_slope + waves.bump_slope;
    let covariances = mat3x3(waves.mesh_covariance, waves.bump_covariance, waves.roughness);
    let facets = visible_facets(eye, waves.mesh_slope, waves.bump_slope, covariances);
    let normal = normal_of(facets.slope);
    let ray = refract(-eye, normal, 1.0 / REFRACTIVE_INDEX);
    let medium = the_medium();
    let per_irradiance = upwelling(medium, max(-ray.y, 0.0));
    let beneath = find_beneath(
        medium, point, overridden_ray(ray, eye), pixel, length(facets.spread), per_irradiance * sky.entering,
    );

    var at_edges = 0.0;
    if frame.shading.has_contact_foam != 0u {
        at_edges = contact_foam(point, pixel);
    }
    let foam = foam_in(footprint, waves, at_edges);

    var skylight = 1.0;
    if has_occlusion() {
        skylight = open_sky(point);
    }
    var glints: Glints;
    var on_foam = sky.irradiance * skylight;
    var entering = sky.transmitted * skylight;
    var through_crest = vec3(0.0);
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        let sun = sky.suns[i];
        let glint = glitter(sun.direction, sun.radius, eye, slope, waves.roughness, facets.facing, footprint);
        let map = shadow_map_at(sun.light, point);
        let reach = min(0.5 / medium.attenuation.g, min(beneath.distance, DEEPEST_SHADOW));
        // The sun's share at the surface, and under it. Only glints and what floats show the difference.
        var lit = vec2(sunlit_water(map, sun, ray, reach, dither(pixel)));
        if glint > 1e-5 || foam.cover > 0.03 || frame.duckweed.cover > 0.0 {
            lit.x = sunlit_surface(map, dither(pixel));
        }
        entering += sun.entering * lit.y;
        through_crest += sun.illuminance * lit.y
            * crest_lobe(sun.direction, normal, ray, point.y + view.eye.y - local.level);
        let facing_sun = mix(dot(normal_of(waves.mesh_slope), sun.direction), sun.direction.y, FOAM_FLATNESS);
        var on_bubbles = lit.x * (max(facing_sun, 0.0) + FOAM_WRAP);
        if i == 0u && frame.clipmap.has_shadows != 0u && local.body == 0u
            && sun.direction.y < LOW_SUN * slope_deviation() {
            let past_waves = clipmap_in(nearby, point.xz + view.eye.xz).g;
            lit.x *= past_waves;
            on_bubbles *= mix(FOAM_IN_WAVE_SHADOW, 1.0, past_waves);
        }
        on_foam += sun.illuminance * on_bubbles;
        if casts_shadows(sun.light) {
            glints.seen += sun.illuminance * lit.x * glint;
        } else {
            glints.with_the_sky += sun.illuminance * lit.x * glint;
        }
    }
    // Over a shallow bed, the bed's contrast cancels the water's own light, so that part must not be shadowed.
    var from_water = beneath.contrast + per_irradiance * mix(sky.entering, entering, beneath.scattered)
        + through_crest * crest_color(medium) * beneath.scattered;

    let lamps = lamps_near(pixel, point);
    for (var slot = lamps.x; slot < lamps.y; slot++) {
        let lamp = lamp_from(slot, point);
        if lamp.direction.y > 0.0 {
            let light = lamp.illuminance * lamp_unshadowed(slot, point, vec3(0.0, 1.0, 0.0), pixel);
            glints.seen += light * glitter(
                lamp.direction,
                lamp.radius,
                eye,
                slope,
                waves.roughness,
                facets.facing,
                footprint,
            );
            on_foam += light * max(dot(normal, lamp.direction), 0.0);
            from_water += light * lamp.direction.y * (1.0 - reflectance_from_air(lamp.direction.y)) * per_irradiance
                * beneath.scattered;
        } else {
            on_foam -= FOAM_FROM_BELOW * lamp.illuminance * lamp.direction.y * exp(-medium.attenuation * lamp.distance);
            from_water += lamp_glow(medium, slot, point, ray, beneath.distance);
        }
    }

    let mirror = reflected_sky(point, facets, eye);
    let from_below = Upwelling(ray, from_water, entering, beneath.distance * max(-ray.y, 0.0));
    let water = transmitted_light(from_below, medium, foam, mirror.a, point, pixel);
    let bounced = reflect(-eye, normal);
    let upward = normalize(vec3(bounced.x, max(bounced.y, LEAST_RISE), bounced.z));
    let spread = length(facets.spread);
    let objects = with_breaker(reflected_objects(point, upward, spread), upward, spread, water, on_foam);
    let at = SurfacePixel(point, normal, footprint, on_foam);
    return seen_from_above(at, water, from_below.depth, reflected_light(mirror, objects, glints), foam);
}
