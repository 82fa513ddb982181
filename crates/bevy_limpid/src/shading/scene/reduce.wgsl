// Makes one level of `pyramid` from the next finer one.

#import limpid::gpu::samplers::clamping
#import limpid::gpu::shared::{INPUT, OUTPUT}
#import limpid::shading::scene::classified::{DEPTH_RANGES, DRY, NO_RANGE, WET, holds_any, is_near_any}
#import limpid::shading::scene::shared::PYRAMID_LEVELS
#import limpid::view::view::view

@group(1) @binding(INPUT) var finer: texture_2d_array<f32>;
@group(1) @binding(OUTPUT) var coarser: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8, 1)
fn reduce(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(coarser);
    if any(id.xy >= size) || (!holds_any(DRY) && !holds_any(WET)) {
        return;
    }
    // In a view of open water most cells are empty, and are skipped. The filters of all the finer levels together reach
    // less than two cells. `classify.rs` pads the pyramid to whole cells of the last level.
    let largest = f32(1u << PYRAMID_LEVELS);
    let cell = largest * ceil(view.viewport.z / largest) / f32(size.x);
    let middle = (vec2f(id.xy) + 0.5) * cell;
    if !is_near_any(DRY, middle, 2.0 * cell) && !is_near_any(WET, middle, 2.0 * cell) {
        textureStore(coarser, id.xy, DRY, vec4(0.0));
        textureStore(coarser, id.xy, WET, textureLoad(finer, 2u * id.xy, WET, 0));
        textureStore(coarser, id.xy, DEPTH_RANGES, vec4(NO_RANGE, NO_RANGE));
        return;
    }
    var dry = vec4(0.0);
    var wet = vec4(0.0);
    var ranges = vec4(NO_RANGE, NO_RANGE);
    for (var i = 0u; i < 4u; i++) {
        let corner = vec2(i % 2u, i / 2u);
        // Together the four taps make a [1 3 3 1] tent.
        let uv = (vec2f(id.xy) + 0.125 + 0.75 * vec2f(corner)) / vec2f(size);
        dry += 0.25 * textureSampleLevel(finer, clamping, uv, DRY, 0.0);
        wet += 0.25 * textureSampleLevel(finer, clamping, uv, WET, 0.0);
        let range = textureLoad(finer, 2u * id.xy + corner, DEPTH_RANGES, 0);
        ranges = select(max(ranges, range), min(ranges, range), vec4(true, false, true, false));
    }
    textureStore(coarser, id.xy, DRY, dry);
    textureStore(coarser, id.xy, WET, wet);
    textureStore(coarser, id.xy, DEPTH_RANGES, ranges);
}
