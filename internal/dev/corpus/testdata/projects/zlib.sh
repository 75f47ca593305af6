# The steps of `make test`, which would run the programs itself.
./configure
make
irwasm run --dir . example
irwasm run --dir . example64
[ "$(echo hello world | irwasm run minigzip | irwasm run minigzip -- -d)" = "hello world" ]
