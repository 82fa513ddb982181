// What a ray meets under the water, in the picture that was drawn before it.

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::maths::medium::{Medium, contrast_left, visible_range}
#import limpid::shading::medium::open_water::daylight_at
#import limpid::shading::physical::hidden_bed::{edge_of_obstacle, folded, is_level_bed, past_the_edge, trace_beside}
#import limpid::shading::scene::bindings::scene_color
#import limpid::shading::scene::classified::{WET, blurred_scene, depth_in_scene, holds_any}
#import limpid::shading::scene::trace::trace
#import limpid::view::screen::{pixel_of, pixel_size_at, point_at}
#import limpid::view::view::view

struct Beneath {
    // With open water, as it arrives under the surface.
    contrast: vec3f,
    // The share of it that was scattered on the way. It is 1 where there is nothing.
    scattered: f32,
    // Metres along the ray.
    distance: f32,
}

fn beneath_at(pixel: vec2f, surface: vec3f, distance: f32, roughness: f32) -> Beneath {
    let sharp = textureLoad(scene_color, vec2i(pixel), 0);
    // Particles turn light by about 5° each, and unresolved ripples by a quarter of their slope.
    let per_radian = distance / pixel_size_at(surface);
    let scattered_radius = 0.06 * sqrt(sharp.a) * per_radian;
    let rippled_radius = 0.2 * roughness * per_radian;
    var contrast = sharp.rgb;
    if rippled_radius > 0.7 {
        let rippled = blurred_scene(pixel, rippled_radius, WET);
        contrast = mix(
            contrast,
            rippled.rgb / max(rippled.a, 1e-3),
            saturate(rippled_radius - 0.7) * saturate(50.0 * rippled.a),
        );
    }
    if scattered_radius > 0.7 {
        let blurred = blurred_scene(pixel, scattered_radius + rippled_radius, WET);
        contrast = mix(contrast, blurred.rgb / max(blurred.a, 1e-3), sharp.a * saturate(scattered_radius - 0.7));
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

// `deep` is what the ray would show in open water, and `roughness` the deviation of the slopes within the pixel.
fn find_beneath(medium: Medium, surface: vec3f, ray: vec3f, pixel: vec2f, roughness: f32, deep: vec3f) -> Beneath {
    let straight_depth = depth_in_scene(pixel);
    let drop = surface.y - point_at(pixel, abs(straight_depth)).y;
    let is_film = drop > -0.5 * pixel_size_at(surface) && drop < 0.1 + 3.0 * pixel_size_at(surface);
    if straight_depth > 0.0 && is_film {
        // The classification's waves are a little coarser than the mesh's, so it can miss what the water only just covers.
        return Beneath(textureLoad(scene_color, vec2i(pixel), 0).rgb - deep, 0.0, 0.0);
    }
    let range = visible_range(medium);
    let nothing = Beneath(vec3(0.0), 1.0, range);
    if !holds_any(WET) {
        return nothing;
    }
    let hit = trace(surface, ray, range, WET);
    if !hit.is_found && is_entered() && local.depth > 0.0 && local.depth < range {
        // At a low angle a bar hides the bed behind it. The bar stands in, dimmed to the depth that the water map gives.
        let bed = local.level - view.eye.y - local.depth;
        let descent = max(-ray.y, 0.1);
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
        // The ray has met a patch that the classification took for dry.
        found = pixel;
        distance = max(drop, 0.0);
    } else if !hit.is_found {
        // Where the picture does not show what the ray meets, the bed is taken to go on level.
        let descent = max(-ray.y, 0.1);
        let edge_depth = select(0.0, -depth_in_scene(hit.pixel), hit.has_left);
        if edge_depth > dot(surface + ray * hit.distance, view.forward) {
            distance = max(surface.y - point_at(hit.pixel, edge_depth).y, 0.0) / descent;
            found = past_the_edge(surface, ray, distance, pixel, hit.pixel);
        } else if straight_depth < 0.0 && drop < range {
            let end = surface + ray * 1.1 * max(drop, 0.0) / descent;
            let edge = edge_of_obstacle(surface, end, pixel);
            let last = select(edge.xy, clamp(pixel_of(end), vec2(0.5), view.viewport.zw - 0.5), edge.z == 0.0);
            if depth_in_scene(last) > 0.0 && surface.y - point_at(last, depth_in_scene(last)).y > 0.5 * drop {
                // The ray has met the bed where the picture shows it dry, through an open side of the water.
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
