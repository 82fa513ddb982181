// Measures the water that lies between the camera and a point, with no surface in the way.

#import limpid::fields::bodies::extent::{end_of_water, has_open_sides, start_of_water}
#import limpid::fields::bodies::still::has_map
#import limpid::fields::dry::places::dry_along
#import limpid::gpu::frame::frame
#import limpid::maths::medium::visible_range
#import limpid::shading::medium::open_water::the_medium
#import limpid::surface::heights::clipmap::depth_of
#import limpid::surface::samples::bindings::mask
#import limpid::view::screen::{clamped_to_screen, ray_through}
#import limpid::view::shared::{AT_WATERLINE, IN_WATER}
#import limpid::view::view::view

struct WaterPath {
    // Whether the ray is in the water without having come through the surface.
    is_direct: bool,
    // Metres.
    length: f32,
    // The depth under the surface at which the path starts, m.
    depth: f32,
    // Whether it leaves through a side of the water before it reaches the point.
    has_left: bool,
}

// The depth of the first surface that a pixel sees, m. It is negative for an underside, and zero where there is none.
fn mask_at(pixel: vec2f) -> f32 {
#ifdef MOBILE
    return 0.0;
#else
    return textureLoad(mask, vec2i(view.viewport.xy + clamped_to_screen(pixel)), 0).r;
#endif
}

// Whether the lens is under the waves at a pixel.
fn is_wet_lens(pixel: vec2f) -> bool {
    if view.side != AT_WATERLINE {
        return view.side == IN_WATER;
    }
    let nearest = mask_at(pixel);
    let ray = ray_through(pixel);
    // A ray that never meets the surface stays on one side of it, so a far point tells which. Where a water map may end
    // the surface, a near point is used instead.
    let far = select(1e4, 0.3, has_map(0u));
    return select(nearest < 0.0, ray.origin.y + far * ray.direction.y < view.depth, nearest == 0.0);
}

fn water_along(pixel: vec2f, point: vec3f) -> WaterPath {
    return water_from_lens(pixel, point, is_wet_lens(pixel));
}

fn water_from_lens(pixel: vec2f, point: vec3f, is_wet: bool) -> WaterPath {
    if !is_wet && frame.dry.count == 0u && !has_open_sides() {
        return WaterPath();
    }
    let ray = ray_through(pixel);
    var end = dot(point - ray.origin, ray.direction);
    if is_wet && frame.dry.count > 0u && mask_at(pixel) < 0.0 {
        end = min(end, -mask_at(pixel) / dot(ray.direction, view.forward));
    }
    let dry = dry_along(pixel, ray, end);
    var start = 0.0;
    var depth = max(view.depth - ray.origin.y, 0.0);
    if !is_wet {
        // From the air, a ray gets under the surface only through a dry volume that is open above, or through a tank's
        // side.
        start = end;
        if dry.z > 0.0 && depth_of(ray.origin + ray.direction * dry.x) <= 0.0 {
            start = dry.y;
        } else if has_open_sides() {
            start = start_of_water(ray, end);
        }
        depth = depth_of(ray.origin + ray.direction * start);
        if start >= end || depth <= 0.0 || start < 0.01 {
            return WaterPath();
        }
    }
    var last = end;
    if has_open_sides() {
        last = end_of_water(ray, start, end, start + visible_range(the_medium()));
    }
    return WaterPath(true, max(last - start - select(0.0, dry.z, is_wet), 0.0), depth, last < end - 0.02);
}
