// Reads the binned lists in `view_words`, which `bins.rs` describes. `list` is always the word at which one starts.

#import limpid::fields::lists::shared::{BINS, BIN_WORDS, VIEW_WORDS}
#import limpid::gpu::words::texel_of_words

#ifdef MOBILE
@group(1) @binding(VIEW_WORDS) var view_words: texture_2d<u32>;

// `index` counts fours of words.
fn view_words_at(index: u32) -> vec4u {
    return textureLoad(view_words, texel_of_words(index), 0);
}
#else
@group(1) @binding(VIEW_WORDS) var<storage> view_words: array<vec4u>;

fn view_words_at(index: u32) -> vec4u {
    return view_words[index];
}
#endif

fn view_word(index: u32) -> u32 {
    return view_words_at(index / 4u)[index % 4u];
}

// A bit for each of the 32 items from number `first` on that may cover a place. The bins span 0 to 1.
fn items_near(list: u32, place: vec2f, first: u32) -> u32 {
    let bin = vec2u(clamp(place * f32(BINS), vec2(0.0), vec2(f32(BINS - 1u))));
    let words = list + (bin + vec2(0u, BINS)) * BIN_WORDS + first / 32u;
    return view_word(words.x) & view_word(words.y);
}

// The index of the lowest bit that is set, from the exponent of a float. WebGL2 has no `firstTrailingBit`.
fn lowest_bit(bits: u32) -> u32 {
    return (bitcast<u32>(f32(bits & (~bits + 1u))) >> 23u) - 127u;
}

// Where an item's row starts, in fours of words. Each row has `fours` of them.
fn row_of(list: u32, item: u32, fours: u32) -> u32 {
    return (list + 2u * BINS * BIN_WORDS) / 4u + item * fours;
}

fn floats_at(index: u32) -> vec4f {
    return bitcast<vec4f>(view_words_at(index));
}

// An affine transform, stored as its three rows. Multiply a point by it from the left.
fn transform_at(index: u32) -> mat3x4f {
    return mat3x4(floats_at(index), floats_at(index + 1u), floats_at(index + 2u));
}
