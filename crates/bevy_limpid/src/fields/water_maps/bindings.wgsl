// Binds the packed 32-bit words of every tile grid and painted map.

#import limpid::fields::water_maps::shared::MAP_WORDS
#import limpid::gpu::words::texel_of_words

#ifdef MOBILE
@group(1) @binding(MAP_WORDS) var water_maps: texture_2d<u32>;

// `index` counts fours of words.
fn map_words(index: u32) -> vec4u {
    return textureLoad(water_maps, texel_of_words(index), 0);
}

fn word_at(index: u32) -> u32 {
    return map_words(index / 4u)[index % 4u];
}
#else
@group(1) @binding(MAP_WORDS) var<storage> water_maps: array<vec4u>;

fn map_words(index: u32) -> vec4u {
    return water_maps[index];
}

fn word_at(index: u32) -> u32 {
    return water_maps[index / 4u][index % 4u];
}
#endif
