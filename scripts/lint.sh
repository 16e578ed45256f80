# Runs rustfmt, and clippy for both targets with warnings denied.
need_rust
need_linters

say "Linting"
cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --all-targets --all-features --target $WASM -- -D warnings
