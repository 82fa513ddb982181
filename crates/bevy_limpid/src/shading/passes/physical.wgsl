// Shades each pixel of the surface once. In a fragment shader the same work would be done again for every triangle
// that touches the pixel, and the mesh's triangles are only a few pixels big.

#import limpid::shading::passes::pixel::{ABOVE, BELOW, enter_pixel, store}
#import limpid::shading::physical::contact::{share_covered, share_inside}
#import limpid::shading::physical::desktop_top::desktop_top
#import limpid::shading::physical::desktop_underside::desktop_underside
#import limpid::shading::sky::haze::through_air

@compute @workgroup_size(8, 8, 1)
fn top(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    let sample = enter_pixel(id.xy, ABOVE, false);
    if sample.cell > 0.0 {
        let radiance = through_air(desktop_top(sample.footprint, sample.cell, sample.point, pixel), sample.point);
        store(id.xy, radiance, share_inside(sample.footprint.short) * share_covered(sample.point, pixel));
    }
}

@compute @workgroup_size(8, 8, 1)
fn underside(@builtin(global_invocation_id) id: vec3u) {
    let sample = enter_pixel(id.xy, BELOW, false);
    if sample.cell > 0.0 {
        store(id.xy, desktop_underside(sample.footprint, sample.cell, sample.point, vec2f(id.xy) + 0.5), 1.0);
    }
}
