# Its other tests are in Tcl, or need zlib. For WASI, it calls a null fchmod when it opens a temporary file.
./configure --host=wasm32-wasi --disable-tcl --disable-shared --disable-threadsafe
make OPTS=-DSQLITE_TEMP_STORE=3 sqlite3 fuzzcheck speedtest1
[ "$(irwasm run --dir . sqlite3 -- new.db 'create table t(x); insert into t values (6 * 7); select x from t')" = 42 ]
irwasm run --dir . speedtest1 -- --size 10 --verify speed.db
irwasm run --dir . fuzzcheck -- test/fuzzdata[13468].db
