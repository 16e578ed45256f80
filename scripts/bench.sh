# Times the engine against real Flink, and the page against its budgets. To choose: ./dev bench wasm page tumbling
need_wasm_tools
need_chromium
need_node
need_jdk_and_pip

source scripts/lib/site.sh

say "Building the benchmarks"
cargo build --release --example bench
cargo build --release --target $WASM --no-default-features --features browser --example bench
wasm-bindgen --target web --out-dir target/bench "target/$WASM/release/examples/bench.wasm"
[ target/bench/workloads/all.jsonl -nt tests/flink/workloads ] || tests/flink/workloads target/bench/workloads

node tests/browser/bench/main.js "$@"
