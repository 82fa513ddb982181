// Adds up the light that leaves one pixel of water. Reflection and refraction share one set of facets.

#import limpid::light::facets::{normal_of, visible_facets}
#import limpid::light::foam::foam_in
#import limpid::light::fresnel::{REFRACTIVE_INDEX, reflectance, reflectance_from_air, refracted_cosine}
#import limpid::light::glitter::glitter
#import limpid::light::haze::Haze
#import limpid::light::medium::{Medium, deep_reflectance, escape, medium_of, phase, shallow_reflectance}
#import limpid::light::reflection::{reflected_sky, sky_toward}
#import limpid::light::refraction::find_bed
#import limpid::light::shadow::unshadowed
#import limpid::light::sky::brightest
#import limpid::surface::bindings::{sea, sky, toward_eye, view}
#import limpid::surface::slopes::{Footprint, shape_in}

const PI: f32 = 3.141592654;
// Of the thickest foam, which is white with a trace of the water's blue. Lace averages far less.
const FOAM_ALBEDO: vec3f = vec3(0.72, 0.8, 0.84);
// The mean cosine of an even sky's light, once it is under water.
const SKY_COSINE: f32 = 0.86;

fn shade(pixel: Footprint, cell: f32, from_eye: vec3f, position: vec2f, is_top: bool, haze: Haze) -> vec3f {
    let shape = shape_in(pixel, cell);
    let medium = medium_of(sea.absorption, sea.backscattering);
    var eye = toward_eye(from_eye);
    if !is_top && view.eye.y < 3.0 * sea.height_deviation && eye.y < 0.0 {
        return underside(medium, -normal_of(shape.mesh_slope + shape.bump_slope), eye, length(from_eye));
    }
    let facets = visible_facets(eye, shape.mesh_slope, shape.bump_slope, shape.bump_covariance, shape.roughness);
    let normal = normal_of(facets.slope);
    let ray = refract(-eye, normal, 1.0 / REFRACTIVE_INDEX);
    let foam = foam_in(pixel, shape);
    let crest = smoothstep(-0.5, 2.5, (from_eye.y + view.eye.y) / max(sea.height_deviation, 1e-3));

    var glints = vec3(0.0);
    var glow = vec3(0.0);
    var on_foam = sky.irradiance;
    var on_land = sky.irradiance;
    var entering = sky.transmitted;
    var entering_here = sky.transmitted;
    var slant = brightest(sky.transmitted) / SKY_COSINE;
    for (var i = 0u; i < sky.sun_count; i++) {
        let sun = sky.suns[i];
        let lit = unshadowed(sun.light, from_eye);
        let height = max(sun.direction.y, 0.0);
        let through = sun.illuminance * height * (1.0 - reflectance_from_air(height + 0.5 * sea.slope_deviation));
        on_land += sun.illuminance * height;
        entering += through;
        entering_here += through * lit;
        slant += brightest(through) / refracted_cosine(height);
        if lit > 0.0 {
            let light = sun.illuminance * lit;
            glints += light * glitter(sun, eye, shape.mesh_slope + shape.bump_slope, shape.roughness, facets.facing, pixel);
            on_foam += light * max(mix(dot(normal, sun.direction), height, 0.3) + 0.1, 0.0);
            // Sunlight enters the far side of a crest, which slopes the other way, and is scattered forward.
            let inside = refract(-sun.direction, normal * vec3(-1.0, 1.0, -1.0), 1.0 / REFRACTIVE_INDEX);
            glow += light * max(phase(-dot(inside, ray), 0.75) - 0.025, 0.0);
        }
    }

    var upwelling = deep_reflectance(medium);
    var body = upwelling * entering_here;
    let bed = find_bed(from_eye, ray, position);
    if bed.is_seen {
        let albedo = PI * max(bed.radiance - haze.added, vec3(0.0)) / max(haze.kept * on_land, vec3(1e-12));
        let down = bed.depth * slant / max(brightest(entering), 1e-12);
        upwelling = shallow_reflectance(medium, albedo, down, bed.distance);
        body = upwelling * entering;
    }
    let thickness = 2.0 * sea.height_deviation + 0.3;
    body += glow * crest * min(sea.scattering * thickness, vec3(0.3)) * exp(-medium.attenuation * 2.5 * thickness) * 1.5;
    body += foam.bubbles * 0.045 * entering_here * exp(-medium.attenuation * 4.0);

    let mirror = reflected_sky(facets, eye);
    let water = mirror.rgb + glints + (1.0 - mirror.a) * body * escape(upwelling);
    return haze.added + haze.kept * mix(water, FOAM_ALBEDO / PI * on_foam, foam.cover);
}

// The surface from below: the sky within Snell's window, and the deep mirrored outside it.
fn underside(medium: Medium, normal: vec3f, eye: vec3f, distance: f32) -> vec3f {
    let mirrored = reflectance(saturate(dot(normal, eye)), 1.0 / REFRACTIVE_INDEX);
    let deep = deep_reflectance(medium) * sky.transmitted;
    var radiance = mirrored * deep;
    if mirrored < 1.0 {
        radiance += (1.0 - mirrored) * REFRACTIVE_INDEX * REFRACTIVE_INDEX * sky_toward(refract(-eye, normal, REFRACTIVE_INDEX), 0.02);
    }
    return mix(deep, radiance, exp(-medium.attenuation * distance));
}
