# Serves the page on loopback, and rebuilds it when a file changes. Further arguments go to Trunk.
need_wasm_tools
exec trunk serve --release "$@"
