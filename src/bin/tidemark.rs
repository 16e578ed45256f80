//! The command line.

fn main() -> std::process::ExitCode {
    tidemark::entry::command_line()
}
