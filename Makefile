# Thin wrappers over the presets in CMakePresets.json. See docs/building.md.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
GAME ?= shooter
PREFIX ?= /usr/local
PRESET ?= release
SETUP ?= yes
export JOBS
# dash and zsh leave the ~ of PREFIX=~/tickwork as it is.
ifneq ($(filter ~ ~/%,$(firstword $(PREFIX))),)
override PREFIX := $(subst ^~,$(HOME),^$(PREFIX))
endif

# CMake reads these only when it first configures a folder.
ifneq ($(shell command -v ninja),)
export CMAKE_GENERATOR ?= Ninja
endif
ifneq ($(shell command -v ccache),)
export CMAKE_C_COMPILER_LAUNCHER ?= ccache
endif
# Homebrew keeps clang-tidy off the PATH.
ifneq ($(shell command -v brew),)
export PATH := $(PATH):$(shell brew --prefix)/opt/llvm/bin
endif

setup = $(if $(filter no,$(SETUP)),:,scripts/setup $(1) $(call libraries,$(call prefixes,$(1))))
libraries = $(if $(1),&& scripts/libraries $(1) $(addsuffix -online,$(filter-out sdl,$(1))))
# Those that the groups need, and those of this machine that were built before and may be outdated.
prefixes = $(sort $(filter web windows linux,$(1)) $(notdir $(wildcard .deps/sdl .deps/linux)))
# A game for Linux ships with libraries of our own build. macOS has Homebrew's.
native = $(if $(filter Linux,$(shell uname -s)),linux)
configure = cmake --preset $(1) >/dev/null
# One more than the cores, as the tests that run in real time mostly wait.
check = ctest --preset $(1) --parallel $$(($(JOBS) + 1))
build = $(call configure,$(1)) && MAKEFLAGS=-s cmake --build --preset $(1) --parallel $(JOBS)

.PHONY: all run web windows install test test-web test-windows test-ship lint format sanitize cross
.PHONY: pin fuzz soak bench bench-web clean
.NOTPARALLEL:
.SILENT:

all:
	$(call setup,build)
	$(call build,release)

run: all
	scripts/play build/bin/$(GAME) $(ARGS)

web:
	$(call setup,build web)
	$(call build,web)

windows:
	$(call setup,build windows)
	$(call build,windows) --target tickwork_examples

# `make install PREFIX=DIR`; with DESTDIR, as usual, below that folder. TARGETS="web windows" adds
# what building for those takes, each as a prefix of its own inside DIR. Those that DIR has already
# are renewed too, or a game would ship with two versions of the engine.
cross_targets = $(sort $(filter-out linux,$(TARGETS)) $(filter web windows, \
	$(shell ls "$(DESTDIR)$(PREFIX)"/lib*/tickwork/targets 2>/dev/null)))
install_target = $(call build,$(1)) --target tickwork_online && \
	cmake --install build/$(if $(filter web,$(1)),web-objects,$(1)) \
	    --prefix "$(PREFIX)/$(libdir)/tickwork/targets/$(1)" &&
libdir = $$(sed -n 's/^CMAKE_INSTALL_LIBDIR:[A-Z]*=//p' build/$(PRESET)/CMakeCache.txt)
install:
	$(if $(filter-out web windows,$(cross_targets)),$(error TARGETS may hold web and windows))
	$(call setup,build $(native) $(cross_targets))
	$(call build,$(PRESET)) --target tickwork_tool tickwork_online
	cmake --install build/$(PRESET) --prefix "$(PREFIX)"
	$(foreach target,$(cross_targets),$(call install_target,$(target))) :

test:
	$(call setup,build test)
	$(call build,test)
	$(call check,test)

test-web: web
	$(call setup,build test browsers)
	$(call build,test) --target tickwork_tool tickwork_examples web_probe
	$(call build,web) --target web_test_games
	node tests/web/run.js
	scripts/check-examples chromium firefox

test-windows:
	$(call setup,build test windows wine)
	$(call build,test) --target tickwork_tool tickwork_examples
	$(call build,windows)
	scripts/wine sh -c '$(call check,windows) -LE checks && scripts/check-examples wine'

test-ship:
	$(call setup,test browsers wine)
	$(MAKE) --no-print-directory install PRESET=test PREFIX="$(CURDIR)/build/prefix" TARGETS="web windows"
	PREFIX="$(CURDIR)/build/prefix" bash tests/project/run_case.sh \
	    "$(CURDIR)/tests/install/everywhere.sh" ship_and_play

# `make lint FILES="src/sim/ecs tests/sim/ecs/query_test.c"` looks at just those.
lint:
	$(call setup,build lint web windows)
	$(call configure,lint-clang) && $(call configure,windows)
ifndef FILES
	$(call build,lint-gcc)
endif
	scripts/lint $(FILES)

format:
	$(call setup,format)
	scripts/lint --fix $(FILES)

sanitize:
	$(call setup,build test sanitize)
	$(call build,asan)
	$(call check,asan)
	$(call build,tsan)
	$(call check,tsan)
	$(call build,fuzz)
	$(call check,fuzz)

# `make fuzz TARGET=walk FUZZ_SECONDS=600` runs one of tests/fuzz/ for long.
fuzz:
	$(call setup,build test sanitize)
	$(call build,fuzz) --target run_fuzz_$(or $(TARGET),walk)

# `make cross TARGETS="aarch64 wasm"` runs just those.
cross:
	$(call setup,build cross web windows wine)
	scripts/cross $(TARGETS)

pin:
	$(call setup,build)
	scripts/cross --pin

# `make soak GAMES="pond shooter" STEPS=216000 SEED=7` plays just those, for an hour each.
soak:
	$(call setup,build)
	$(call build,release)
	scripts/soak build/bin $(GAMES)

# SDL's renderer, which is one of the peers, needs a display.
bench:
	$(call setup,build bench)
	$(call build,release)
	$(if $(DISPLAY)$(WAYLAND_DISPLAY),,$(if $(native),xvfb-run -a)) build/bin/bench $(ARGS)

bench-web:
	$(call setup,build web browsers)
	$(call build,release) --target tickwork_examples
	$(call build,web) --target all races_page
	node bench/web/run.js $(ARGS)

clean:
	rm -rf build
