# Builds words.wasm from three C files, each compiled on its own.
#
#   make -j           build; add DEBUG=-g for source lines
#   make run          count the words of this file
#   make LINKER=lld   link with wasm-ld instead

CLANG   ?= clang-22
IRWASM  ?= irwasm
WASM_LD ?= wasm-ld-22
SYSROOT ?= /usr
BUILD   ?= build

SOURCES := main.c table.c word.c
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)

$(BUILD)/words.wasm: $(OBJECTS)
ifeq ($(LINKER),lld)
	$(CLANG) --target=wasm32-wasi --sysroot=$(SYSROOT) -fuse-ld=$(shell command -v $(WASM_LD)) -Wl,--stack-first $^ -o $@
else
	$(IRWASM) build $(DEBUG) --sysroot $(SYSROOT) $^ -o $@
endif

$(BUILD)/%.o: $(BUILD)/%.ll
	$(IRWASM) build $(DEBUG) -O2 -c $< -o $@

# -O2 has clang say what it knows of aliasing and lifetimes; optimizing is left to irwasm.
$(BUILD)/%.ll: %.c | $(BUILD)
	$(CLANG) --target=wasm32-wasi --sysroot=$(SYSROOT) $(DEBUG) -O2 -Xclang -disable-llvm-passes -MMD -S -emit-llvm $< -o $@

$(BUILD):
	mkdir -p $@

run: $(BUILD)/words.wasm
	$(IRWASM) run $< < Makefile

clean:
	rm -rf $(BUILD)

.PHONY: run clean
.SECONDARY:
-include $(OBJECTS:.o=.d)
