// Adds up the light that leaves one pixel of water, seen from above. Reflection and refraction share one normal.

#import limpid::bodies::local::slope_deviation
#import limpid::bodies::site::site
#import limpid::edge::contact::contact_foam
#import limpid::fields::heights::relief_in
#import limpid::frame::bindings::{CEILING, CONTACT_FOAM, WAVE_SHADOWS, bodies, has, nearby, sea, sky, view}
#import limpid::frame::screen::{dither, toward_eye}
#import limpid::light::crests::{crest_color, crest_lobe}
#import limpid::light::duckweed::with_duckweed
#import limpid::light::facets::{normal_of, visible_facets}
#import limpid::light::foam::{FOAM_ALBEDO, bubble_light, foam_in}
#import limpid::light::fresnel::{REFRACTIVE_INDEX, reflectance_from_air}
#import limpid::light::glitter::glitter
#import limpid::light::lamps::{lamp_from, lamp_unshadowed, lamps_near, toward_lamp}
#import limpid::light::medium::{Medium, glow}
#import limpid::light::open_water::{the_medium, upwelling}
#import limpid::light::overhang::open_sky
#import limpid::light::overrides::{overridden_ray, overridden_reflection, overridden_roughness}
#import limpid::light::reflection::reflected_things
#import limpid::light::refraction::find_beneath
#import limpid::light::shadow::{shadow_map_at, sunlit_surface, sunlit_water}
#import limpid::light::sky_reflection::reflected_sky
#import limpid::surface::faces::with_faces
#import limpid::surface::slopes::{Footprint, shape_in}
#import limpid::transparents::beyond::behind_transparents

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

fn shade_top(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let eye = toward_eye(point);
    var shape = with_faces(shape_in(footprint, cell), footprint.centre, eye, length(point));
    shape.roughness = overridden_roughness(shape.roughness, eye);
    let slope = shape.mesh_slope + shape.bump_slope;
    let covariances = mat3x3(shape.mesh_covariance, shape.bump_covariance, shape.roughness);
    let facets = visible_facets(eye, shape.mesh_slope, shape.bump_slope, covariances);
    let normal = normal_of(facets.slope);
    let ray = refract(-eye, normal, 1.0 / REFRACTIVE_INDEX);
    let medium = the_medium();
    let per_irradiance = upwelling(medium, max(-ray.y, 0.0));
    let beneath = find_beneath(
        medium, point, overridden_ray(ray, eye), pixel, length(facets.spread), per_irradiance * sky.entering,
    );

    var at_edges = 0.0;
    if has(CONTACT_FOAM) {
        at_edges = contact_foam(point, pixel);
    }
    let foam = foam_in(footprint, shape, at_edges);

    var skylight = 1.0;
    if has(CEILING) {
        skylight = open_sky(point);
    }
    var glints = vec3(0.0);
    var on_foam = sky.irradiance * skylight;
    var entering = sky.transmitted * skylight;
    var through_crest = vec3(0.0);
    for (var i = 0u; i < sky.sun_count; i++) {
        let sun = sky.suns[i];
        let glint = glitter(sun.direction, sun.radius, eye, slope, shape.roughness, facets.facing, footprint);
        let map = shadow_map_at(sun.light, point);
        let reach = min(0.5 / medium.attenuation.g, min(beneath.distance, 6.0));
        // At the surface, and under it. Only glints and what floats show the difference.
        var lit = vec2(sunlit_water(map, sun, ray, reach, dither(pixel)));
        if glint > 1e-5 || foam.cover > 0.03 || sea.duckweed > 0.0 {
            lit.x = sunlit_surface(map, dither(pixel));
        }
        entering += sun.entering * lit.y;
        through_crest += sun.illuminance * lit.y * crest_lobe(sun.direction, normal, ray, point.y + view.eye.y - site.level);
        // Foam is a heap of bubbles, which takes light from every side. A wave's shadow on it is thin, as waves pass
        // light.
        let facing_sun = mix(dot(normal_of(shape.mesh_slope), sun.direction), sun.direction.y, 0.4);
        var on_bubbles = lit.x * (max(facing_sun, 0.0) + 0.1);
        if i == 0u && has(WAVE_SHADOWS) && site.body == 0u && sun.direction.y < 2.5 * slope_deviation() {
            let past_waves = relief_in(nearby, point.xz + view.eye.xz).g;
            lit.x *= past_waves;
            on_bubbles *= mix(0.45, 1.0, past_waves);
        }
        on_foam += sun.illuminance * on_bubbles;
        glints += sun.illuminance * lit.x * glint;
    }
    // Over a shallow bed the water's own light is cancelled by the bed's contrast, so no shadow may fall on it.
    var body = beneath.contrast + per_irradiance * mix(sky.entering, entering, beneath.scattered)
        + through_crest * crest_color(medium) * beneath.scattered;

    let lamps = lamps_near(pixel, point);
    for (var slot = lamps.x; slot < lamps.y; slot++) {
        let lamp = lamp_from(slot, point);
        if lamp.direction.y > 0.0 {
            let light = lamp.illuminance * lamp_unshadowed(slot, point, vec3(0.0, 1.0, 0.0), pixel);
            glints += light * glitter(
                lamp.direction,
                lamp.radius,
                eye,
                slope,
                shape.roughness,
                facets.facing,
                footprint,
            );
            on_foam += light * max(dot(normal, lamp.direction), 0.0);
            body += light * lamp.direction.y * (1.0 - reflectance_from_air(lamp.direction.y)) * per_irradiance
                * beneath.scattered;
        } else {
            on_foam -= 0.3 * lamp.illuminance * lamp.direction.y * exp(-medium.attenuation * lamp.distance);
            body += lamp_glow(medium, slot, point, ray, beneath.distance);
        }
    }

    body += bubble_light(medium, foam) * entering;
    body = behind_transparents(max(body, vec3(0.0)) * bodies[site.body].overrides.tint, point, ray, pixel);

    let mirror = reflected_sky(point, facets, eye);
    let bounced = reflect(-eye, normal);
    let things = reflected_things(
        point,
        normalize(vec3(bounced.x, max(bounced.y, 0.002), bounced.z)),
        length(facets.spread),
    );
    // Radiance spreads out by n² as it leaves the water.
    let refracted = (1.0 - mirror.a) * body / (REFRACTIVE_INDEX * REFRACTIVE_INDEX);
    let water = overridden_reflection(mirror.a * things.rgb + (1.0 - things.a) * mirror.rgb + glints) + refracted;
    let white = on_foam / 3.141593;
    return with_duckweed(mix(water, FOAM_ALBEDO * foam.shade * white, foam.cover), white, footprint);
}
