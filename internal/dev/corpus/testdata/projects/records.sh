irwasm cargo build --offline --config config.toml --release --target wasm32-unknown-unknown
irwasm run target/wasm32-unknown-unknown/release/records.wasm
