// Shades each pixel of stylised water once, as `physical.wgsl` does for physical water. It does not fade as it thins.

#import limpid::shading::passes::pixel::{ABOVE, BELOW, enter_pixel, store}
#import limpid::shading::physical::contact::share_inside
#import limpid::shading::sky::haze::through_air
#import limpid::shading::stylized::hook::shade
#import limpid::shading::stylized::top::layers_at
#import limpid::shading::stylized::underside::paint_underside

@compute @workgroup_size(8, 8, 1)
fn top(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    let sample = enter_pixel(id.xy, ABOVE, true);
    if sample.cell > 0.0 {
        let radiance = shade(layers_at(sample.footprint, sample.cell, sample.point, pixel));
        store(id.xy, through_air(radiance, sample.point), share_inside(sample.footprint.short));
    }
}

@compute @workgroup_size(8, 8, 1)
fn underside(@builtin(global_invocation_id) id: vec3u) {
    let sample = enter_pixel(id.xy, BELOW, true);
    if sample.cell > 0.0 {
        store(id.xy, paint_underside(sample.footprint, sample.cell, sample.point, vec2f(id.xy) + 0.5), 1.0);
    }
}
