// The samplers that every pass shares.

#import limpid::gpu::shared::{CLAMPING, NEAREST, REPEATING}

@group(1) @binding(REPEATING) var repeating: sampler;
@group(1) @binding(CLAMPING) var clamping: sampler;
// In WebGL2, a depth texture reads as zero through any other sampler.
@group(1) @binding(NEAREST) var nearest: sampler;
