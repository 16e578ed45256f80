//! Joins the message files of each language, so that a new file needs no list kept by hand.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=www/locales");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for language in fs::read_dir("www/locales")? {
        let language = language?;
        let mut files = fs::read_dir(language.path())?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
        files.sort();
        let texts = files.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
        fs::write(out_dir.join(language.file_name()).with_extension("ftl"), texts.join("\n"))?;
    }
    Ok(())
}
