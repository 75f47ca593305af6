# Its tests use exceptions and setjmp.
cmake -B build -DCMAKE_BUILD_TYPE=Release -DPUGIXML_BUILD_TESTS=ON
cmake --build build
irwasm run --dir . build/pugixml-check
