// Foam that is heaped up, where water is breaking now. It tumbles along with its wave, and shades itself. Every factor
// here is set by eye.

#import limpid::fields::bodies::local_water::{is_entered, local, unrolled}
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::foam::froth::{FROTH_TILE, froth_in}
#import limpid::gpu::frame::frame
#import limpid::maths::footprint::Footprint
#import limpid::shading::sky::bindings::sky

// A roller's foam runs this many times as fast as its wave, and so tumbles down the face.
const TUMBLING: f32 = 1.08;
// A whitecap's foam runs at this share of the wind's speed, up to a speed, m/s.
const WHITECAP_SPEED: vec2f = vec2(0.35, 5.0);

struct Heap {
    // The share of the pixel that it covers, and the brightness that its own shade leaves it.
    cover: f32,
    shade: f32,
}

// `heaped` is how much of it there is, from 0 to 1, and `whitecap` is the wind's part in that.
fn heap_in(pixel: Footprint, heaped: f32, whitecap: f32) -> Heap {
    var velocity = frame.wind.velocity * min(WHITECAP_SPEED.x, WHITECAP_SPEED.y / (length(frame.wind.velocity) + 1e-3))
        * smoothstep(0.0, 0.5, whitecap / heaped);
    if is_entered() {
        velocity = mix(velocity + local.flow, TUMBLING * local.surge.onward, saturate(4.0 * local.surge.roller / heaped));
    }
    let froth = froth_in(unrolled(pixel), velocity, clamp(2.5 * height_deviation() - 0.4, 0.0, 1.1));
    // Its edge follows the billows, and softens as they blur with distance.
    let softness = 0.3 + 12.0 * pixel.short / FROTH_TILE;
    let cover = saturate(0.5 + (1.15 * heaped - 1.05 + 0.6 * froth.height + 0.4 * froth.grain) / softness);
    let sun = sky.suns[0].direction;
    let facing_sun = -dot(froth.slope, sun.xz) / (0.5 + max(sun.y, 0.0));
    return Heap(
        min(cover, 2.0 * heaped),
        clamp(0.42 + 0.7 * froth.height + 0.25 * froth.grain + 0.8 * facing_sun, 0.3, 1.4),
    );
}
