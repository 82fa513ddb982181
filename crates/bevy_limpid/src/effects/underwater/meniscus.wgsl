// The bead of water that climbs the lens along the waterline. It turns light aside, so it shows as a dark line.

#import limpid::fields::dry::places::is_dry
#import limpid::shading::medium::path::is_wet_lens
#import limpid::shading::sky::bindings::sky
#import limpid::view::screen::upward_on_screen
#import limpid::view::view::view

// Half its width, as a share of the screen's height. Set by eye.
const WIDTH: f32 = 0.008;
// Its opacity in the middle, and its radiance per unit of the skylight under water, 1/sr. Set by eye.
const OPACITY: f32 = 0.75;
const BRIGHTNESS: f32 = 0.04;

@fragment
fn meniscus(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - view.viewport.xy;
    let reach = upward_on_screen() * max(WIDTH * view.viewport.w, 1.5);
    if is_wet_lens(pixel + reach) == is_wet_lens(pixel - reach) || is_dry(vec3(0.0)) {
        discard;
    }
    // The share of the bead's width that is wet says where in it this pixel lies.
    var wet = 0.0;
    for (var i = -15.5; i < 16.0; i += 1.0) {
        // Samples spread along the line as well, which smooths the mask's steps.
        let along = vec2(-reach.y, reach.x) * (4.0 * fract(0.618 * i) - 2.0);
        wet += f32(is_wet_lens(pixel + reach * i / 16.0 + along)) / 32.0;
    }
    let opacity = OPACITY * smoothstep(0.0, 0.5, wet) * (1.0 - smoothstep(0.5, 1.0, wet));
    return vec4(BRIGHTNESS * sky.transmitted, 1.0) * opacity;
}
