# The front door. CMake and Ninja do the building, in BUILD.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
NINJA = ninja -C "$(BUILD)" -j $(JOBS)
WEFT = "$(BUILD)/bin/weft"

.PHONY: all setup configure demo build-tests test lint formal bench fpga install clean
.NOTPARALLEL:

all: configure
	$(NINJA)

setup:
	@scripts/setup build

configure: setup
	@test -f "$(BUILD)/build.ninja" || cmake -S . -B "$(BUILD)" -G Ninja

demo: all
	$(WEFT) run examples/mandelbrot.asm --root "$(BUILD)" -- mandelbrot.png $$(test -t 1 || echo plain)
	@echo "The picture is $(BUILD)/mandelbrot.png"

build-tests: configure
	@scripts/setup test
	$(NINJA) all weft_tests

test: build-tests
	ctest --test-dir "$(BUILD)" -j $(JOBS) --output-on-failure --no-tests=error

# ONLY="PATH..." lints just the files there.
lint: build-tests
	@scripts/setup lint
	JOBS=$(JOBS) scripts/lint "$(BUILD)" $(ONLY)

formal: configure
	$(NINJA) weft_spec_files
	scripts/formal "$(BUILD)"

# TILE=KEY=N,... measures another tile configuration.
bench: all
	@test -n "$(SUITE)" || { echo "usage: make bench SUITE=cpu|channels|sim|translator" >&2; exit 2; }
	scripts/bench "$(BUILD)" $(SUITE) $(if $(TILE),--tile $(TILE))

# DESIGN is one of boards/fit/designs.toml; docs/fpga.md lists the OPTIONS.
fpga: configure
	$(NINJA) weft_array_source
	python3 -B scripts/fpga/flow.py "$(BUILD)" "$(DESIGN)" $(OPTIONS)

install: all
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"

clean:
	rm -rf "$(BUILD)"
