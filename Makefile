# The front door. CMake and Ninja do the building, in BUILD.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
NINJA = ninja -C "$(BUILD)" -j $(JOBS)

.PHONY: all setup configure test install clean
.NOTPARALLEL:

all: configure
	$(NINJA)

setup:
	@scripts/setup

configure:
	@test -f "$(BUILD)/build.ninja" || cmake -S . -B "$(BUILD)" -G Ninja

test: setup all
	$(NINJA) weft_tests
	ctest --test-dir "$(BUILD)" -j $(JOBS) --output-on-failure --no-tests=error

install: all
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"

clean:
	rm -rf "$(BUILD)"
