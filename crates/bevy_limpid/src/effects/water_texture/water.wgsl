// The water, for a game's own shaders. Each function takes the image of the `WaterTexture` resource.
// Positions and lengths are in the game's own space and units. `docs/shaders.md` has examples.

#define_import_path limpid::water

#import limpid::effects::water_texture::layout::{
    CAUSTIC_PATHS, HEADER_DRY_LIGHT, HEADER_ENTERING, HEADER_EYE, HEADER_SKYLIGHT, HEADER_SQUARES, HEADER_SUN,
    HEADER_WORLD,
}
#import limpid::effects::water_texture::read::{glow_along, header_at, in_metres, medium_in, read_squares, resting_place}
#import limpid::effects::water_texture::shared::{CAUSTIC_FINENESS, FINEST_SPAN}
#import limpid::maths::already_lit::marked_as_lit
#import limpid::maths::facets::normal_of
#import limpid::maths::fresnel::{REFRACTIVE_INDEX, reflectance_from_air, refracted_cosine}
#import limpid::maths::medium::{contrast_left, share_unscattered}
#import limpid::maths::open_water::{daylight_share, upwelling_share}

struct WaterSurface {
    // Where the water is now.
    position: vec3f,
    // From where it rests.
    displacement: vec3f,
    normal: vec3f,
    // Per second, with any current.
    velocity: vec3f,
    // From 0 to 1.
    foam: f32,
    // From the surface down to the bed. It is 10 km where there is no ground.
    depth: f32,
    // False on land, beyond the texture's reach, and when there is no water at all.
    is_wet: bool,
}

// What reaches the camera is `added` + `kept` × the radiance at a point.
struct WaterFog {
    added: vec3f,
    kept: vec3f,
}

// The water that rests at a place (x, z), wherever the waves have now carried it. Use it for what rides the waves.
fn water_from(water: texture_2d_array<u32>, rest: vec2f) -> WaterSurface {
    return surface_from(water, in_metres(water, vec3(rest.x, 0.0, rest.y)).xz);
}

// The surface that is now over a place (x, z). It costs about three times as much as `water_from`.
fn water_at(water: texture_2d_array<u32>, place: vec2f) -> WaterSurface {
    return surface_from(water, resting_place(water, in_metres(water, vec3(place.x, 0.0, place.y)).xz));
}

// The y of the surface over a place (x, z).
fn water_height(water: texture_2d_array<u32>, place: vec2f) -> f32 {
    return water_at(water, place).position.y;
}

// The illuminance on a level surface at a point, above the water or in it, times the camera's exposure.
fn water_daylight(water: texture_2d_array<u32>, point: vec3f) -> vec3f {
    let depth = depth_under(water, point);
    let entering = header_at(water, HEADER_ENTERING);
    let wet = entering.rgb * daylight_share(medium_in(water), depth, entering.a);
    return select(header_at(water, HEADER_DRY_LIGHT).rgb, wet, depth > 0.0);
}

// A factor on that daylight for the sunlight that the waves focus. Its mean is 1.
fn water_caustics(water: texture_2d_array<u32>, point: vec3f) -> f32 {
    let depth = depth_under(water, point);
    if depth <= 0.0 || header_at(water, HEADER_SQUARES).z == 0.0 {
        return 1.0;
    }
    // The mobile path's pattern falls straight down.
    let sun = select(header_at(water, HEADER_SUN).xyz, vec3(0.0, 1.0, 0.0), is_mobile_path(water));
    let path = depth / sun.y;
    let held = read_squares(water, in_metres(water, point).xz + sun.xz * path, FINEST_SPAN / CAUSTIC_FINENESS, 1).last;
    let starts = vec4(0.0, CAUSTIC_PATHS.xyz);
    let rising = saturate((path - starts) / (CAUSTIC_PATHS - starts));
    let weights = rising - vec4(rising.yzw, saturate(path / CAUSTIC_PATHS.w - 1.0));
    // Skylight has no caustics, and scattering washes out the sun's. The mobile path's pattern allows for both.
    let entering = header_at(water, HEADER_ENTERING).g;
    let sunlit = saturate(1.0 - header_at(water, HEADER_SKYLIGHT).g / max(entering, 1e-20));
    let contrast = select(sunlit * exp(-0.5 * medium_in(water).blurring.g * path), 1.0, is_mobile_path(water));
    return max(1.0 + dot(held - 1.0, weights) * contrast, 0.0);
}

// The water between the camera and a point. Limpid applies this to materials by itself.
fn water_fog(water: texture_2d_array<u32>, point: vec3f) -> WaterFog {
    let depth = depth_under(water, point);
    let eye = header_at(water, HEADER_EYE);
    if max(depth, eye.w) <= 0.0 || header_at(water, HEADER_WORLD).w == 0.0 {
        return WaterFog(vec3(0.0), vec3(1.0));
    }
    let medium = medium_in(water);
    let way = in_metres(water, point) - eye.xyz;
    let ray = way / max(length(way), 1e-6);
    if eye.w > 0.0 {
        // Only the first part of the way to a point in the air is in the water.
        let path = length(way) * saturate(1.0 + min(depth, 0.0) / max(way.y, 1e-6));
        let kept = contrast_left(medium, path) * select(1.0, share_unscattered(medium, path), is_mobile_path(water));
        let beyond = glow_along(water, max(depth, 0.0), ray);
        return WaterFog(max(glow_along(water, eye.w, ray) - beyond * kept, vec3(0.0)), kept);
    }
    let entering = header_at(water, HEADER_ENTERING);
    let descent = refracted_cosine(saturate(-ray.y));
    let kept = contrast_left(medium, depth / descent);
    let deep = upwelling_share(medium, descent, entering.a) * entering.rgb;
    // Some is reflected back down at the surface, and the rest spreads out by the square of the refractive index.
    let leaving = (1.0 - reflectance_from_air(-ray.y)) / (REFRACTIVE_INDEX * REFRACTIVE_INDEX);
    return WaterFog(leaving * deep * (1.0 - daylight_share(medium, depth, entering.a) * kept), leaving * kept);
}

// An opaque material returns this in place of its colour to say that it has lit itself for the water.
fn already_lit(color: vec3f) -> vec4f {
    return marked_as_lit(color);
}

fn is_mobile_path(water: texture_2d_array<u32>) -> bool {
    return header_at(water, HEADER_SQUARES).w != 0.0;
}

// `rest` is in metres from the anchor.
fn surface_from(water: texture_2d_array<u32>, rest: vec2f) -> WaterSurface {
    let world = header_at(water, HEADER_WORLD);
    let shape = read_squares(water, rest, FINEST_SPAN, 0);
    let motion = read_squares(water, rest, FINEST_SPAN, 1);
    let moved = vec3(shape.second.x, shape.last.z, shape.second.y);
    let from_eye = vec3(rest.x + moved.x, shape.height, rest.y + moved.z) - header_at(water, HEADER_EYE).xyz;
    let depth = shape.last.w + moved.y;
    return WaterSurface(
        world.xyz + from_eye * world.w,
        moved * world.w,
        normal_of(shape.last.xy),
        vec3(motion.first.x, motion.second.x, motion.first.y) * world.w,
        motion.second.y,
        max(depth, 0.0) * world.w,
        world.w > 0.0 && shape.is_inside && depth > 0.0,
    );
}

// How far under the surface a point of the game's world lies, m. It is negative where there is no water over it.
fn depth_under(water: texture_2d_array<u32>, point: vec3f) -> f32 {
    let surface = water_at(water, point.xz);
    return select(-1.0, (surface.position.y - point.y) / max(header_at(water, HEADER_WORLD).w, 1e-20), surface.is_wet);
}
