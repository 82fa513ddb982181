// Finds the crests of the open sea that are breaking, for the spray that leaves them.

#import limpid::fields::bodies::local_water::gain_of
#import limpid::fields::waves::bindings::slopes
#import limpid::fields::waves::cascade::cascade_uv
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating

// Only the longest cascades' waves throw spray.
const BREAKING_CASCADES: u32 = 3u;

struct Crest {
    // The surface's compression, in standard deviations.
    breaking: f32,
    // The way up the slope of the waves that make most whitecaps, to about their top, m.
    uphill: vec2f,
}

fn crest_at(place: vec2f) -> Crest {
    var crest: Crest;
    for (var i = 0u; i < BREAKING_CASCADES; i++) {
        let cascade = frame.waves.cascades[i];
        let texel = textureSampleLevel(slopes, repeating, cascade_uv(cascade, frame.waves.warp, place), i, 0.0);
        crest.breaking += min(gain_of(i), 1.0) * cascade.breaking_per_compression * texel.z;
        // A slope over a compression is the tangent of the phase from the crest. The length is set by eye.
        crest.uphill = 0.25 * cascade.shortest_wavelength * texel.xy / (length(texel.xyz) + 1e-6);
    }
    return crest;
}
