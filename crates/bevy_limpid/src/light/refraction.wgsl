// What a ray meets under the water, in the picture that was drawn before it.

#import limpid::frame::bindings::{BEYOND, STRADDLING, clamping, has, layer, near_layer, scene_color, view}
#import limpid::frame::screen::{is_on_screen, pixel_of, pixel_size_at, point_at, toward_eye, upward_on_screen}
#import limpid::light::fresnel::REFRACTIVE_INDEX
#import limpid::light::medium::Medium
#import limpid::survey::scene::{WET, blurred_scene, depth_in_scene, holds_any}
#import limpid::survey::trace::{Hit, trace}

struct Beneath {
    // With open water, as it arrives under the surface.
    contrast: vec3f,
    // The share of it that was scattered on the way. It is 1 where there is nothing.
    scattered: f32,
    // Metres along the ray.
    distance: f32,
}

// Light from farther than this, m, is lost in every colour.
fn visible_range(medium: Medium) -> f32 {
    return min(7.0 / min(medium.attenuation.r, min(medium.attenuation.g, medium.attenuation.b)), 500.0);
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
        contrast = mix(contrast, rippled.rgb / max(rippled.a, 1e-3), saturate(rippled_radius - 0.7) * saturate(50.0 * rippled.a));
    }
    if scattered_radius > 0.7 {
        let blurred = blurred_scene(pixel, scattered_radius + rippled_radius, WET);
        contrast = mix(contrast, blurred.rgb / max(blurred.a, 1e-3), sharp.a * saturate(scattered_radius - 0.7));
    }
    return Beneath(contrast, sharp.a, distance);
}

// What a dry thing hides is filled in from the wet things round it.
fn filled_in(hidden: vec3f, nothing: Beneath) -> Beneath {
    if hidden.z == 0.0 {
        return nothing;
    }
    let around = blurred_scene(hidden.xy, max(hidden.z, 0.015 * view.viewport.w), WET);
    return Beneath(around.rgb / max(around.a, 1e-3), 1.0, nothing.distance);
}

// The picture's mirror image stands in for what lies just outside it, which leaves no streaks.
fn folded(pixel: vec2f) -> vec2f {
    let limit = view.viewport.zw - 0.5;
    return clamp(limit - abs(limit - abs(pixel)), vec2(0.5), limit);
}

// The pixel that stands for a bed `distance` metres along a ray that leaves the picture at `exit`.
fn past_the_edge(surface: vec3f, ray: vec3f, distance: f32, pixel: vec2f, exit: vec2f) -> vec2f {
    let aim = pixel_of(surface + ray * distance);
    var found = folded(aim);
    if any(abs(aim - found) > 0.6 * view.viewport.zw) {
        // A long lens bends everything far out of its picture. It gets the bed straight behind, moved by the ripples.
        let level_ray = refract(-toward_eye(surface), vec3(0.0, 1.0, 0.0), 1.0 / REFRACTIVE_INDEX);
        found = folded(pixel + aim - pixel_of(surface + level_ray * distance));
    }
    return select(exit, found, depth_in_scene(found) < 0.0);
}

// The last pixel at which a ray is in plain view on its way to `end`, and the scene's depth there.
// That depth is zero if the ray is still in view at the end.
fn edge_of_obstacle(surface: vec3f, end: vec3f, pixel: vec2f) -> vec3f {
    var edge = vec3(pixel, depth_in_scene(pixel));
    var shares = vec2(0.0, 1.0);
    for (var i = 0; i < 9; i++) {
        let share = select(0.5 * (shares.x + shares.y), 1.0, i == 0);
        let point = mix(surface, end, share);
        let there = clamp(pixel_of(point), vec2(0.5), view.viewport.zw - 0.5);
        let depth = depth_in_scene(there);
        if depth != 0.0 && abs(depth) < dot(point, view.forward) {
            shares.y = share;
        } else if i == 0 {
            return vec3(0.0);
        } else {
            shares.x = share;
            edge = vec3(there, depth);
        }
    }
    return edge;
}

// The bed behind an obstacle is much like the bed beside it, which a ray moved sideways can find.
fn trace_beside(surface: vec3f, ray: vec3f, range: f32) -> Hit {
    var step = normalize(cross(toward_eye(surface), vec3(1e-3, 1.0, 0.0))) * 0.012 * view.viewport.w * pixel_size_at(surface);
    var hit: Hit;
    for (var i = 0; i < 5 && !hit.is_found; i++) {
        hit = trace(surface + step, ray, range, WET);
        // A thing that stands up from the bed is no stand-in for it.
        let above = hit.pixel + 3.0 * upward_on_screen();
        let rise = point_at(above, -depth_in_scene(above)) - point_at(hit.pixel, -depth_in_scene(hit.pixel));
        hit.is_found &= depth_in_scene(above) < 0.0 && abs(rise.y) < 0.3 * length(rise);
        step *= -1.9;
    }
    return hit;
}

// `deep` is what the ray would show in open water, and `roughness` the deviation of the slopes within the pixel.
fn find_beneath(medium: Medium, surface: vec3f, ray: vec3f, pixel: vec2f, roughness: f32, deep: vec3f) -> Beneath {
    let straight_depth = depth_in_scene(pixel);
    let drop = surface.y - point_at(pixel, abs(straight_depth)).y;
    if straight_depth > 0.0 && drop > 0.0 && drop < 0.1 + 3.0 * pixel_size_at(surface) {
        // The survey's waves are a little coarser than the mesh's, so it can miss what the water only just covers.
        return Beneath(textureLoad(scene_color, vec2i(pixel), 0).rgb - deep, 0.0, 0.0);
    }
    let range = visible_range(medium);
    let nothing = Beneath(vec3(0.0), 1.0, range);
    if !holds_any(WET) {
        return nothing;
    }
    let hit = trace(surface, ray, range, WET);
    var found = hit.pixel;
    var distance = hit.distance;
    // Where the picture does not show what the ray meets, the bed is taken to go on level.
    if !hit.is_found {
        let descent = max(-ray.y, 0.1);
        let edge_depth = select(0.0, -depth_in_scene(hit.pixel), hit.has_left);
        if edge_depth > dot(surface + ray * hit.distance, view.forward) {
            distance = max(surface.y - point_at(hit.pixel, edge_depth).y, 0.0) / descent;
            found = past_the_edge(surface, ray, distance, pixel, hit.pixel);
        } else if straight_depth < 0.0 {
            let edge = edge_of_obstacle(surface, surface + ray * 1.1 * max(drop, 0.0) / descent, pixel);
            if edge.z >= 0.0 {
                return filled_in(hit.hidden, nothing);
            }
            let beside = trace_beside(surface, ray, range);
            distance = select(max(surface.y - point_at(edge.xy, -edge.z).y, 0.0) / descent, beside.distance, beside.is_found);
            // Failing that, the bed at the obstacle's edge is mirrored in it.
            let mirrored = folded(mix(edge.xy, pixel_of(surface + ray * distance), -0.5));
            found = select(select(edge.xy, mirrored, depth_in_scene(mirrored) < 0.9 * edge.z), beside.pixel, beside.is_found);
        } else {
            return filled_in(hit.hidden, nothing);
        }
    }
    return beneath_at(found, surface, distance, roughness);
}

// Lays the transparent things that are beyond the surface over what is behind them. They have no depth to trace,
// so all are taken to lie at one distance from the still level.
fn behind_transparents(behind: vec3f, surface: vec3f, ray: vec3f, pixel: vec2f) -> vec3f {
    if !has(BEYOND) {
        return behind;
    }
    let aim = pixel_of(surface + ray * view.layer_distance / max(abs(ray.y), 0.1));
    // A long lens bends everything out of its own picture, and is better off seeing straight.
    let seen = select(aim, pixel, length(aim - pixel) > 0.8 * view.viewport.w);
    if !is_on_screen(seen) {
        return behind;
    }
    let uv = (view.viewport.xy + seen) / vec2f(textureDimensions(layer));
    var beyond = textureSampleLevel(layer, clamping, uv, 0.0);
    if has(STRADDLING) {
        let near = textureSampleLevel(near_layer, clamping, uv, 0.0);
        beyond = max(beyond - near, vec4(0.0)) / max(1.0 - near.a, 0.05);
    }
    return beyond.rgb + saturate(1.0 - beyond.a) * behind;
}
