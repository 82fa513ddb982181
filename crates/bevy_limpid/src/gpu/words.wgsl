// Addresses a list of 32-bit words that is stored as a texture, as on the mobile path. See `Words` in `lists.rs`.

#import limpid::gpu::shared::WORD_TEXELS

// Each texel holds four words, and `index` counts texels.
fn texel_of_words(index: u32) -> vec2i {
    return vec2i(vec2(index % WORD_TEXELS, index / WORD_TEXELS));
}
