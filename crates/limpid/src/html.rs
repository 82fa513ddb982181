//! What the pages of `sweep` and `bench` share. Each is one file, with no script and nothing to fetch.

/// Makes any text safe to put in a page.
pub(crate) use html_escape::encode_safe as escaped;

const STYLE: &str = "\
body { font: 15px/1.45 system-ui, sans-serif; margin: 2rem; color: #14222b; background: #fbfcfd }
h1 { font-size: 1.5rem; margin-bottom: 0 } h2 { font-size: 1.1rem; margin: 2rem 0 .4rem }
p { max-width: 56rem; color: #4a5a64; margin: .3rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { padding: .25rem .8rem; text-align: right; border-bottom: 1px solid #dfe6ea }
td:first-child, th:first-child { text-align: left; padding-left: 0 }
.sheet { display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: 1rem; margin-top: 1rem }
figure { margin: 0 } figure img { width: 100%; display: block } pre { font-size: 12px; overflow: auto }
.fault { color: #b3261e; font-weight: 600 } figure:has(.fault) img { outline: 4px solid #b3261e }
summary { color: #4a5a64; cursor: pointer } svg { max-width: 56rem; font-size: 12px; display: block }
.bar { background: #0b6fa4; height: .8rem }";

/// `title` is text, and `body` is HTML.
pub(crate) fn page(title: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n{body}\n</html>\n"
    )
}

/// Requires an `.html` name, so that a typo cannot overwrite a scene or a preset.
pub(crate) fn parse_path(text: &str) -> Result<std::path::PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    is_page.then(|| text.into()).ok_or("it must end in `.html`")
}
