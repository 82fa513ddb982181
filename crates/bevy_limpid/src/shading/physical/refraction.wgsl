// Finds what a refracted ray meets under the water, in the scene that was drawn before it.

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::maths::constants::SWASH_FLOW_DEPTH
#import limpid::maths::medium::{Medium, contrast_left, visible_range}
#import limpid::shading::medium::open_water::daylight_at
#import limpid::shading::physical::hidden_bed::{edge_of_obstacle, folded, is_level_bed, past_the_edge, trace_beside}
#import limpid::shading::scene::bindings::scene_color
#import limpid::shading::scene::classified::{RIPPLE_BLUR, WET, blurred_scene, depth_in_scene, holds_any}
#import limpid::shading::scene::trace::trace
#import limpid::view::screen::{clamped_to_screen, pixel_of, pixel_size_at, point_at}
#import limpid::view::view::view

// The blur of light that particles have scattered, rad. Each turns it by about 5°. Set by eye.
const PARTICLE_BLUR: f32 = 0.06;
// A blur with a smaller radius than this, in pixels, is left out.
const LEAST_BLUR: f32 = 0.7;
// The least cosine of a ray from straight down, which bounds its path to a level bed.
const GRAZING_DESCENT: f32 = 0.1;
// The most water over a point that can have been classified as dry, m: anywhere, and in the swash. Set by eye.
const THICKEST_FILM: vec2f = vec2(0.1, 0.35);

struct Beneath {
    // The contrast with open water, as it arrives under the surface.
    contrast: vec3f,
    // The share of it that was scattered on the way. It is 1 where there is nothing.
    scattered: f32,
    // Metres along the ray.
    distance: f32,
}

fn beneath_at(pixel: vec2f, surface: vec3f, distance: f32, roughness: f32) -> Beneath {
    let sharp = textureLoad(scene_color, vec2i(pixel), 0);
    let per_radian = distance / pixel_size_at(surface);
    let scattered_radius = PARTICLE_BLUR * sqrt(sharp.a) * per_radian;
    let rippled_radius = RIPPLE_BLUR * roughness * per_radian;
    var contrast = sharp.rgb;
    if rippled_radius > LEAST_BLUR {
        let rippled = blurred_scene(pixel, rippled_radius, WET);
        contrast = mix(
            contrast,
            rippled.rgb / max(rippled.a, 1e-3),
            saturate(rippled_radius - LEAST_BLUR) * saturate(50.0 * rippled.a),
        );
    }
    if scattered_radius > LEAST_BLUR {
        let blurred = blurred_scene(pixel, scattered_radius + rippled_radius, WET);
        contrast = mix(contrast, blurred.rgb / max(blurred.a, 1e-3), sharp.a * saturate(scattered_radius - LEAST_BLUR));
    }
    return Beneath(contrast, sharp.a, distance);
}

// What a dry object hides is filled in from the wet objects round it.
fn filled_in(hidden: vec3f, nothing: Beneath) -> Beneath {
    if hidden.z == 0.0 {
        return nothing;
    }
    let around = blurred_scene(hidden.xy, max(hidden.z, 0.015 * view.viewport.w), WET);
    return Beneath(around.rgb / max(around.a, 1e-3), 1.0, nothing.distance);
}

// `deep` is what the ray would show in open water, and `roughness` the deviation of the slopes within the pixel. Where
// the trace finds nothing, the cases below pick a stand-in. Their margins are set by eye.
fn find_beneath(medium: Medium, surface: vec3f, ray: vec3f, pixel: vec2f, roughness: f32, deep: vec3f) -> Beneath {
    let straight_depth = depth_in_scene(pixel);
    let drop = surface.y - point_at(pixel, abs(straight_depth)).y;
    let thickest = select(THICKEST_FILM.x, THICKEST_FILM.y, is_entered() && local.depth < SWASH_FLOW_DEPTH);
    let is_film = drop > -0.5 * pixel_size_at(surface) && drop < thickest + 3.0 * pixel_size_at(surface);
    if straight_depth > 0.0 && is_film {
        // The height clipmap is coarser than the mesh, so what the water only just covers can be classified as dry.
        return Beneath(textureLoad(scene_color, vec2i(pixel), 0).rgb - deep, 0.0, 0.0);
    }
    let range = visible_range(medium);
    let nothing = Beneath(vec3(0.0), 1.0, range);
    if !holds_any(WET) {
        return nothing;
    }
    let hit = trace(surface, ray, range, WET);
    if !hit.is_found && is_entered() && local.depth > 0.0 && local.depth < range {
        // At a low angle a sandbar hides the bed behind it. The bar stands in, dimmed to the depth in the water map.
        let bed = local.level - view.eye.y - local.depth;
        let descent = max(-ray.y, GRAZING_DESCENT);
        let reach = max(surface.y - bed, 0.0) / descent;
        let there = folded(pixel_of(surface + ray * reach));
        if is_level_bed(there) {
            let deeper = max(point_at(there, -depth_in_scene(there)).y - bed, 0.0);
            var beneath = beneath_at(there, surface, reach, roughness);
            beneath.contrast *= contrast_left(medium, deeper / descent) * daylight_at(medium, deeper);
            return beneath;
        }
    }
    var found = hit.pixel;
    var distance = hit.distance;
    if !hit.is_found && straight_depth < 0.0 && is_film {
        // The ray has met a patch that was classified as dry.
        found = pixel;
        distance = max(drop, 0.0);
    } else if !hit.is_found {
        // Where the screen does not show what the ray meets, the bed is taken to go on level.
        let descent = max(-ray.y, GRAZING_DESCENT);
        let edge_depth = select(0.0, -depth_in_scene(hit.pixel), hit.has_left);
        if edge_depth > dot(surface + ray * hit.distance, view.forward) {
            distance = max(surface.y - point_at(hit.pixel, edge_depth).y, 0.0) / descent;
            found = past_the_edge(surface, ray, distance, pixel, hit.pixel);
        } else if straight_depth < 0.0 && drop < range {
            let end = surface + ray * 1.1 * max(drop, 0.0) / descent;
            let edge = edge_of_obstacle(surface, end, pixel);
            let last = select(edge.xy, clamped_to_screen(pixel_of(end)), edge.z == 0.0);
            if depth_in_scene(last) > 0.0 && surface.y - point_at(last, depth_in_scene(last)).y > 0.5 * drop {
                // The ray has met the bed where the screen shows it dry, through an open side of the water.
                return beneath_at(pixel, surface, max(drop, 0.0) / descent, roughness);
            } else if edge.z >= 0.0 {
                return filled_in(hit.hidden, nothing);
            }
            let beside = trace_beside(surface, ray, range);
            distance = select(
                max(surface.y - point_at(edge.xy, -edge.z).y, 0.0) / descent,
                beside.distance,
                beside.is_found,
            );
            // Failing that, the bed at the obstacle's edge is mirrored in it.
            let mirrored = folded(mix(edge.xy, pixel_of(surface + ray * distance), -0.5));
            found = select(
                select(edge.xy, mirrored, depth_in_scene(mirrored) < 0.9 * edge.z),
                beside.pixel,
                beside.is_found,
            );
        } else {
            return filled_in(hit.hidden, nothing);
        }
    }
    return beneath_at(found, surface, distance, roughness);
}
