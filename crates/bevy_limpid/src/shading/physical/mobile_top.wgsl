// Gathers the light that leaves one pixel of water, seen from above, on the mobile path. It traces no rays.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::gpu::frame::frame
#import limpid::maths::facets::{normal_of, visible_facets}
#import limpid::maths::footprint::Footprint
#import limpid::maths::fresnel::REFRACTIVE_INDEX
#import limpid::maths::medium::{Medium, contrast_left, visible_range}
#import limpid::shading::caustics::maps::BENDING
#import limpid::shading::foam::{FOAM_WRAP, foam_in, vigour_of}
#import limpid::shading::lights::lamps::{lamp_from, lamps_near}
#import limpid::shading::medium::open_water::{BOTTOMLESS, LOWEST_SIGHT, daylight_at, the_medium, upwelling}
#import limpid::shading::mirror::mirror::{has_mirror, mirrored_if_any}
#import limpid::shading::physical::crests::{crest_color, crest_lobe}
#import limpid::shading::physical::glitter::glitter
#import limpid::shading::physical::overrides::overridden_roughness
#import limpid::shading::physical::sum::{
    Glints, SurfacePixel, Upwelling, reflected_light, seen_from_above, transmitted_light,
}
#import limpid::shading::relight::simple::wet_radiance
#import limpid::shading::scene::copied::{copied_at, scene_at}
#import limpid::shading::sky::bindings::{sky, sun_count}
#import limpid::shading::sky::reflection::{LEAST_RISE, reflected_sky}
#import limpid::surface::slopes::slopes_in
#import limpid::view::screen::{pixel_of, pixel_size_at, toward_eye}
#import limpid::view::view::view

// How far in front of a hull, along the line of sight, it is detected, and how far it is mirrored, m. Set by eye.
const WIDEST_GAP: f32 = 6.0;
const MIRRORED_GAP: f32 = 1.8;
// Refraction shifts the bed as if it were no deeper than this, m, so that it stays near its own pixel. Set by eye.
const DEEPEST_BENDING: f32 = 2.0;
// The least cosine of the refracted ray from straight down, which bounds its path to the bed. Set by eye.
const LEAST_DESCENT: f32 = 0.3;
// The surface fades out where it is thinner than this, m. Set by eye.
const FADING_THICKNESS: f32 = 0.015;

// How far behind the surface a texel of the scene is along the line of sight, m.
fn gap_to(texel: vec4f, point: vec3f, eye: vec3f) -> f32 {
    return select((texel.a - dot(point, view.forward)) / -dot(eye, view.forward), BOTTOMLESS, texel.a == 0.0);
}

// What lies behind the surface, as a contrast with `deep` water, and in `a` the share of the water's own light that
// shows. `texel` is the scene straight behind, and `slope` is the surface's.
fn bed_behind(
    medium: Medium, deep: vec3f, texel: vec4f, point: vec3f, pixel: vec2f, slope: vec2f, descent: f32,
) -> vec4f {
    let eye = toward_eye(point);
    let steepness = max(eye.y, LOWEST_SIGHT);
    var seen = texel;
    var gap = gap_to(texel, point, eye);
    if gap < -2.0 * pixel_size_at(point) || gap * steepness >= visible_range(medium) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    let way = BENDING * bodies[local.body].overrides.refraction * clamp(gap * steepness, 0.0, DEEPEST_BENDING) * slope;
    let bent = copied_at(pixel_of(point + vec3(way.x, 0.0, way.y)));
    if gap_to(bent, point, eye) > 0.25 * gap {
        seen = bent;
        gap = gap_to(bent, point, eye);
    }
    let depth = max(gap * steepness, 0.0);
    let bed = point - eye * gap + vec3(way.x, 0.0, way.y);
    let radiance = wet_radiance(medium, seen.rgb, bed, depth, pixel_size_at(bed) * inverseSqrt(steepness));
    let left = contrast_left(medium, depth / descent);
    return vec4((radiance - deep * daylight_at(medium, depth)) * left, 1.0 - left.g);
}

// The foam where an object is just behind the surface, `gap` metres along the line of sight. The factors are set by
// eye.
fn foam_at_edges(gap: f32) -> f32 {
    if abs(gap) > 0.8 || frame.shading.has_contact_foam == 0u || (local.depth <= 0.3 && local.depth != 0.0) {
        return 0.0;
    }
    let vigour = vigour_of(length(local.flow));
    return 0.6 * vigour * saturate(1.0 - abs(gap) / (0.2 + 0.6 * vigour));
}

// The colour above water of an object whose wet part shows `gap` metres behind the surface, with a confidence in `a`.
// Two samples along the reflected `ray` find it. The factors are set by eye.
fn standing_object(point: vec3f, ray: vec3f, gap: f32) -> vec4f {
    let is_bed = is_entered() && gap * toward_eye(point).y > 0.6 * local.depth;
    if gap > WIDEST_GAP || is_bed {
        return vec4(0.0);
    }
    let end = point + ray * (1.3 * max(gap, 0.0) + 0.3);
    let beyond = scene_at(pixel_of(end)).a - dot(point, view.forward);
    let share = beyond / max(dot(end - point, view.forward), 1e-3);
    if beyond < -0.5 || share > 1.0 {
        return vec4(0.0);
    }
    let seen = scene_at(pixel_of(mix(point, end, max(share, 0.1))));
    return vec4(seen.rgb, f32(seen.a > 0.0) * saturate(2.0 - 2.0 * gap / WIDEST_GAP));
}

// Radiance, and in `a` the share of the pixel that the water covers. The terms come in the order that keeps the fewest
// values in registers.
fn mobile_top(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec4f {
    var waves = slopes_in(footprint, cell);
    let eye = toward_eye(point);
    let behind = copied_at(pixel);
    let gap = gap_to(behind, point, eye);
    let foam = foam_in(footprint, waves, foam_at_edges(gap));

    waves.roughness = overridden_roughness(waves.roughness, eye);
    let slope = waves.mesh_slope + waves.bump_slope;
    let covariances = mat3x3(waves.mesh_covariance, waves.bump_covariance, waves.roughness);
    let facets = visible_facets(eye, waves.mesh_slope, waves.bump_slope, covariances);
    var glints: Glints;
    let count = sun_count();
    for (var i = 0u; i < count; i++) {
        let sun = sky.suns[i];
        glints.with_the_sky += sun.illuminance
            * glitter(sun.direction, sun.radius, eye, slope, waves.roughness, facets.facing, footprint);
    }
    var lamplight = vec3(0.0);
    var on_foam = sky.irradiance;
    let total = lamps_near(pixel, point).y;
    for (var slot = 0u; slot < total; slot++) {
        let lamp = lamp_from(slot, point);
        if lamp.direction.y > 0.0 {
            glints.seen += lamp.illuminance * glitter(
                lamp.direction, lamp.radius, eye, slope, waves.roughness, facets.facing, footprint,
            );
            on_foam += lamp.illuminance * lamp.direction.y;
        }
        lamplight += lamp.illuminance * abs(lamp.direction.y);
    }

    let mirror = reflected_sky(point, facets, eye);
    let normal = normal_of(facets.slope);
    let bounced = reflect(-eye, normal);
    let upward = vec3(bounced.x, max(bounced.y, LEAST_RISE), bounced.z);
    var objects = mirrored_if_any(point, normalize(upward), length(facets.spread));
    // A boat seems to hover unless it is mirrored at its waterline, and its bottom is faded as refraction would hide
    // it. The blends are set by eye.
    let standing = standing_object(point, mix(upward, eye * vec3(-1.0, 1.0, -1.0), 0.75), gap);
    let nearness = saturate(1.0 - gap / MIRRORED_GAP);
    if !has_mirror() {
        objects = vec4(standing.rgb, 1.0) * standing.a * nearness;
    }
    let reflected = reflected_light(mirror, objects, glints);

    let ray = refract(-eye, normal, 1.0 / REFRACTIVE_INDEX);
    var through_crest = vec3(0.0);
    let bound = sun_count();
    for (var i = 0u; i < bound; i++) {
        let sun = sky.suns[i];
        through_crest += sun.illuminance * crest_lobe(sun.direction, normal, ray, point.y + view.eye.y - local.level);
        let facing_sun = sun.direction.y - 0.6 * dot(waves.mesh_slope, sun.direction.xz);
        on_foam += sun.illuminance * (saturate(facing_sun) + FOAM_WRAP);
    }
    let medium = the_medium();
    let descent = max(-ray.y, LEAST_DESCENT);
    let per_irradiance = upwelling(medium, descent);
    var bed = bed_behind(medium, per_irradiance * sky.entering, behind, point, pixel, slope, descent);
    bed = mix(bed, vec4(0.0, 0.0, 0.0, 1.0), standing.a * (1.0 - 0.6 * nearness * nearness));
    var from_water = per_irradiance * (sky.entering + bed.a * lamplight) + bed.rgb;
    if any(through_crest > vec3(0.0)) {
        from_water += bed.a * through_crest * crest_color(medium);
    }
    let thickness = gap * max(eye.y, LOWEST_SIGHT);
    let water = transmitted_light(
        Upwelling(ray, from_water, sky.entering, thickness), medium, foam, mirror.a, point, pixel,
    );
    let cover = select(smoothstep(0.0, FADING_THICKNESS, thickness), 1.0, gap < 0.0 || pixel_size_at(point) > 0.05);
    return vec4(
        seen_from_above(SurfacePixel(point, normal, footprint, on_foam), water, max(thickness, 0.0), reflected, foam),
        cover,
    );
}
