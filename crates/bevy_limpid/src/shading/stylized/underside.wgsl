// Shades one pixel of stylised water, seen from below. All is set by eye.

#import limpid::fields::bodies::look::the_style
#import limpid::maths::facets::normal_of
#import limpid::maths::footprint::Footprint
#import limpid::maths::medium::contrast_left
#import limpid::shading::beyond::beyond::behind_transparents
#import limpid::shading::medium::open_water::the_medium
#import limpid::shading::medium::painted::{daylight_on_paint, painted_open_water}
#import limpid::shading::medium::path::water_along
#import limpid::shading::reflections::above::world_above
#import limpid::shading::stylized::foam::{cells_of_foam, crisp}
#import limpid::shading::stylized::maps::{WIND_RIPPLE_SHARE, painted_ripples}
#import limpid::surface::foam::foam_amount
#import limpid::surface::slopes::slopes_in
#import limpid::view::screen::toward_eye
#import limpid::view::view::view

// The cosine at the edge of the window, which is wider than Snell's.
const WINDOW_EDGE: f32 = 0.55;

fn paint_underside(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let style = the_style();
    let waves = slopes_in(footprint, cell);
    let sides = mat2x2(footprint.across, footprint.down);
    let ripples = painted_ripples(style, footprint.centre, sides) + WIND_RIPPLE_SHARE * waves.bump_slope;
    let ray = -toward_eye(point);
    let facing = dot(normal_of(waves.mesh_slope + 1.5 * ripples), ray);
    let light = daylight_on_paint();

    // The world above shows in a window with a pale rim. The rest is a blend of the deep and shallow colours.
    let bent = normalize(ray + 8.0 * style.refraction_intensity * vec3(ripples.x, 0.0, ripples.y) * 0.3);
    let above = behind_transparents(min(world_above(point, bent, 4e-4, pixel), 6.0 * light), point, bent, pixel);
    let surround = light * mix(style.deep_color, style.shallow_color, 0.35 + 0.45 * crisp(facing - 0.3, 0.06));
    let window = above * mix(style.shore_color, vec3(1.0), 0.3) + 0.45 * light * style.shallow_color;
    var radiance = mix(surround, window, crisp(facing - WINDOW_EDGE, 0.03));
    radiance += 0.3 * light * style.foam_color * crisp(0.012 - abs(facing - WINDOW_EDGE), 0.015);
    let foam = cells_of_foam(style, footprint.centre, sides, foam_amount(footprint, waves, 0.0).x);
    radiance = mix(radiance, 0.7 * light * style.foam_color, saturate(style.foam_blend) * foam);

    let left = contrast_left(the_medium(), water_along(pixel, point).length);
    return mix(painted_open_water(view.depth, ray), radiance, left);
}
