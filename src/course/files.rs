//! Reads a folder of data files as `build.rs` packed it.

use miniz_oxide::inflate::decompress_to_vec;
use serde::de::DeserializeOwned;

/// Each file's id and contents, in the order of the file names. `020-sliding.json` has the id `sliding`.
///
/// The files are part of the program and the tests read every one, so a fault in one is a bug, not bad input.
pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> impl Iterator<Item = (String, T)> {
    let text = String::from_utf8(decompress_to_vec(packed).expect("the build packed it")).expect("files are UTF-8");
    let mut pieces = text.split_terminator('\0');
    let mut files = Vec::new();
    while let Some((name, json)) = pieces.next().zip(pieces.next()) {
        let id = name.split_once('-').map_or(name, |(_, id)| id).trim_end_matches(".json");
        files.push((id.to_owned(), serde_json::from_str(json).unwrap_or_else(|error| panic!("{name}: {error}"))));
    }
    files.into_iter()
}
