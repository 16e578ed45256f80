//! The page.

fn main() {
    tidemark::entry::page();
}
