// Reads `Words` where they are a texture. See `lists.rs`.

#import limpid::gpu::shared::WORD_TEXELS

// `index` counts fours of words.
fn texel_of_words(index: u32) -> vec2i {
    return vec2i(vec2(index % WORD_TEXELS, index / WORD_TEXELS));
}
