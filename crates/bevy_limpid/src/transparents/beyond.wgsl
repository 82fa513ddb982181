// Transparent things, as the surface sees them on its far side.

#import limpid::frame::bindings::{BEYOND, FILTERS, clamping, filters, has, layer, view}
#import limpid::frame::screen::{is_on_screen, pixel_of}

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
    let beyond = textureSampleLevel(layer, clamping, uv, 0.0);
    var kept = vec3(saturate(1.0 - beyond.a));
    if has(FILTERS) {
        kept *= textureSampleLevel(filters, clamping, uv, 0.0).rgb;
    }
    return beyond.rgb + kept * behind;
}
