# Runs every check: lint, native tests, wasm tests in Chromium, and browser tests of the built site.
need_wasm_tools
need_chromium
need_node
need_flink

source scripts/lint.sh

say "Testing natively"
cargo test --locked

say "Running exported Java jobs on real Flink"
tests/flink/exported target/debug/tidemark java tests/flink/exported.jsonl

say "Testing as wasm in Chromium"
flags='"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--no-first-run"'
# Chromium does not start as root with its sandbox on.
[ "$(id -u)" != 0 ] || flags+=', "--no-sandbox"'
echo "{\"goog:chromeOptions\": {\"binary\": \"$CHROMIUM\", \"args\": [$flags]}}" >target/webdriver.json
CHROMEDRIVER=$(command -v chromedriver) WASM_BINDGEN_TEST_WEBDRIVER_JSON=$PWD/target/webdriver.json WASM_BINDGEN_TEST_TIMEOUT=300 \
    cargo test --locked --target $WASM --no-default-features --test recorded --test generated

source scripts/lib/site.sh

say "Testing the built site"
npm test --prefix tests/browser
