# Its tests use exceptions and setjmp. Four expect libc++ to catch one, which Debian's cannot.
cmake -B build -DCMAKE_BUILD_TYPE=Release -DPUGIXML_BUILD_TESTS=ON
cmake --build build
irwasm run --dir . build/pugixml-check > log || true
cat log
[ "$(grep -v '^Test document_load_stream_.*_fail_read failed: exception' log)" = 'FAILURE: 4 out of 955 tests failed.' ]
