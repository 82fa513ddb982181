// Shades each pixel of physical water once, in a compute shader. A fragment shader would repeat the work for every
// triangle that touches the pixel, and the mesh's triangles are only a few pixels wide.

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
