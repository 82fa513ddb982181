//! Keeps the comments next to keys that an edit has removed.

use std::collections::BTreeMap;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Each comment, by the index of its line.
fn comments_of(text: &str) -> BTreeMap<usize, &str> {
    let (mut comments, mut line) = (BTreeMap::new(), 0);
    for token in Source::new(text).lex() {
        let written = &text[token.span().start()..token.span().end()];
        if token.kind() == TokenKind::Comment {
            comments.insert(line, written.trim_end());
        }
        line += written.matches('\n').count();
    }
    comments
}

/// `text`, with each comment of `former` that it has lost put back in its place.
///
/// A comment at the end of a line is about that line, so the whole line comes back, commented out.
pub(super) fn restore(former: &str, text: String) -> String {
    let (old_comments, new_comments) = (comments_of(former), comments_of(&text));
    if old_comments.len() <= new_comments.len() {
        return text;
    }
    let (old, new): (Vec<&str>, Vec<&str>) = (former.lines().collect(), text.lines().collect());
    let changes = capture_diff_slices(Algorithm::Patience, &old, &new);
    let changed = || changes.iter().filter(|change| change.tag() != DiffTag::Equal);
    // A comment on a line that was only rewritten or moved has not been lost.
    let mut surviving: Vec<&str> =
        changed().flat_map(|change| new_comments.range(change.new_range())).map(|(_, comment)| *comment).collect();

    let mut lines: Vec<String> = Vec::new();
    for change in &changes {
        for (&line, comment) in old_comments.range(change.old_range()).filter(|_| change.tag() != DiffTag::Equal) {
            match surviving.iter().position(|other| other == comment) {
                Some(index) => _ = surviving.swap_remove(index),
                None if old[line].trim() == *comment => lines.push(old[line].to_owned()),
                None => lines.push(format!("# {}", old[line].trim_start_matches('\u{feff}').trim())),
            }
        }
        lines.extend(new[change.new_range()].iter().map(|line| (*line).to_owned()));
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_lost_comes_back_and_a_colour_is_no_comment() {
        let former = "a = 1 # m\n# Why\ncolor = '#102030'\nb = 2 # m\n\n[sun]\nc = 3 # m\n";
        let text = "a = 5 # m\n\n[sun]\nc = 3 # m\n";
        let restored = restore(former, text.to_owned());
        assert_eq!(restored.lines().filter(|line| line.starts_with('#')).collect::<Vec<_>>(), ["# Why", "# b = 2 # m"]);
        assert_eq!(restored.parse::<toml::Table>(), text.parse());
    }
}
