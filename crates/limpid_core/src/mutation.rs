//! Seeded damage to text, for the tests of its readers.

// The app's tests include this file too, so it names the crate.
use limpid_core::internal::Random;

/// Numbers at the edges of their types, and the marks that give text its structure.
const SCRAPS: [&str; 24] = [
    "",
    "0",
    "-1",
    "1e-320",
    "1e39",
    "1.7e308",
    "nan",
    "inf",
    "4294967295",
    "99999999999999999999",
    "é",
    "\u{feff}",
    "\0",
    "\r",
    "\n",
    ",",
    ";",
    "\"",
    "#",
    "(",
    "[",
    "]",
    "{",
    "=",
];

/// Endless copies of `text`, each with up to three words or marks replaced by scraps or by others of its own.
pub(crate) fn mutants(text: &str, seed: u64) -> impl Iterator<Item = String> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | 0x80..);
    let pieces = text.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b));
    let pieces: Vec<&str> = pieces.map(|piece| str::from_utf8(piece).unwrap()).collect();
    let mut random = Random::new(seed);
    let mut below = move |count: usize| (random.bits() % count as u64) as usize;
    std::iter::repeat_with(move || {
        let mut mutant = pieces.clone();
        for _ in 0..=below(3) {
            let choices = if below(4) == 0 { &pieces[..] } else { &SCRAPS };
            mutant[below(pieces.len())] = choices[below(choices.len())];
        }
        mutant.concat()
    })
}
