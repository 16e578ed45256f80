//! Gathers the message files, examples and lessons, so that a new file needs no list kept by hand.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use miniz_oxide::deflate::compress_to_vec;

fn main() -> io::Result<()> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for language in files_in("www/locales")? {
        let texts = files_in(&language)?.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
        fs::write(out_dir.join(name_of(&language)).with_extension("ftl"), texts.join("\n"))?;
    }
    for folder in ["examples", "lessons"] {
        fs::write(out_dir.join(folder).with_extension("deflate"), pack(&Path::new("www").join(folder))?)?;
    }
    Ok(())
}

/// Each file's name and text, each followed by a NUL, compressed. `src/course/files.rs` reads it.
fn pack(folder: &Path) -> io::Result<Vec<u8>> {
    let mut joined = String::new();
    for file in files_in(folder)? {
        let text = fs::read_to_string(&file)?;
        let lines: Vec<_> = text.lines().map(str::trim_start).collect();
        joined += &format!("{}\0{}\0", name_of(&file), lines.join("\n"));
    }
    Ok(compress_to_vec(joined.as_bytes(), 10))
}

/// Sorted by name, without hidden ones.
fn files_in(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.as_ref().display());
    let mut files = fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| !name_of(file).starts_with('.'));
    files.sort();
    Ok(files)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
