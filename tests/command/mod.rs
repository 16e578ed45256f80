//! Runs the command line.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

pub fn tidemark(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tidemark"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments may end before it reads its input.
    let written = child.stdin.take().unwrap().write_all(input.as_ref());
    assert!(written.as_ref().err().is_none_or(|error| error.kind() == std::io::ErrorKind::BrokenPipe), "{written:?}");
    child.wait_with_output().unwrap()
}
