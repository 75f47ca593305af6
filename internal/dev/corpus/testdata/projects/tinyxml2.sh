cmake -B build -DCMAKE_BUILD_TYPE=Release
cmake --build build
irwasm run --dir . build/xmltest
