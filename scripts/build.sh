# Builds the static site into dist/, and the command line as target/release/tidemark.
source scripts/lib/site.sh

say "Building the command line"
cargo build --release
