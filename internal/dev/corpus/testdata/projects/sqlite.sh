# Its other tests are in Tcl, or need zlib.
./configure --host=wasm32-wasi
make sqlite3 fuzzcheck speedtest1
[ "$(irwasm run --dir . sqlite3 -- new.db 'create table t(x); insert into t values (6 * 7); select x from t')" = 42 ]
irwasm run --dir . speedtest1 -- --size 10 --verify speed.db
irwasm run --dir . fuzzcheck -- test/fuzzdata[13468].db
