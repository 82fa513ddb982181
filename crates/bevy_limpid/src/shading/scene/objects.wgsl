// Finds the water that the object in a pixel lies in.

#import limpid::fields::bodies::extent::joined_body_at
#import limpid::fields::bodies::local_water::{NO_SURF, enter}
#import limpid::fields::bodies::still::{IS_COAST, floor_at, has_map, is_ocean}
#import limpid::surface::samples::samples::{body_at, surface_depth_at}
#import limpid::view::screen::point_at
#import limpid::view::shared::IN_AIR
#import limpid::view::view::view

// Sets the local water to that of the object at `point`. Returns whether any body is there, at whatever level.
fn enter_object(texel: vec2u, point: vec3f) -> bool {
    var body = i32(body_at(texel));
    var place = point.xz;
    if has_map(u32(body)) && !IS_COAST {
        let surface = surface_depth_at(texel);
        let is_covered = view.side == IN_AIR && surface > 0.0 && surface < dot(point, view.forward);
        if !is_covered && body == 0 && !is_ocean(0u) {
            body = joined_body_at(point);
        } else if is_covered && floor_at(u32(body), place + view.eye.xz).edge <= 0.0 {
            // The line of sight has passed under the body's edge, as into the next lake or up to a dam. What it meets
            // there stands in for the bed.
            place = point_at(vec2f(texel) + 0.5, surface).xz;
        }
    }
    enter(u32(max(body, 0)), place + view.eye.xz, 0.0, NO_SURF);
    return body >= 0;
}
