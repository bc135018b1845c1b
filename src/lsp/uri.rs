//! The path that a `file:` URI names.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;

/// Editors write `file:///a`, `file:/a` and `file://localhost/a`. `None` for a text that is in no file.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let (scheme, rest) = uri.split_once(':')?;
    if !scheme.eq_ignore_ascii_case("file") {
        return None;
    }
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8_lossy();
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    match (is_local, cfg!(windows)) {
        (true, false) => Some(path.as_ref().into()),
        // The drive comes after a slash: `/c:/a`.
        (true, true) => Some(path.trim_start_matches('/').into()),
        (false, true) => Some(format!("//{host}{path}").into()),
        (false, false) => None,
    }
}
