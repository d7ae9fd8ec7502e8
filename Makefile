# Shortcuts over CMake. Each installs the Debian packages that it needs and lacks.

LIBRARIES = libgmp-dev zlib1g-dev libzip-dev libpng-dev libgif-dev nettle-dev libjansson-dev \
	libncurses-dev
BUILD_PACKAGES = gcc clang libc6-dev make cmake pkg-config $(LIBRARIES) libsdl2-dev libcairo2-dev \
	libxcb1-dev fonts-dejavu-core
TEST_PACKAGES = $(BUILD_PACKAGES) libcmocka-dev python3 python3-pil golly parallel tmux xvfb \
	xdotool xclip x11-xkb-utils
PACKING_PACKAGES = dpkg-dev file
RELEASE_PACKAGES = $(PACKING_PACKAGES) g++ zsh fish mandoc desktop-file-utils
LINT_PACKAGES = $(TEST_PACKAGES) clang-format clang-tidy black flake8 mypy shellcheck
SANITIZER_PACKAGES = $(TEST_PACKAGES) libclang-rt-dev
AARCH64_PACKAGES = $(BUILD_PACKAGES) gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
	$(LIBRARIES:=:arm64) libcmocka-dev:arm64

PREFIX = /usr/local
TEST_SECONDS = 900
FUZZ_SECONDS = 300
JOBS := $(shell nproc)
MAKEFLAGS += --no-print-directory

# $(call configure,FOLDER,OPTIONS) and $(call check,FOLDER,OPTIONS)
configure = cmake -S . -B $(1) --log-level=WARNING -DZOE_TESTS=ON -DZOE_WERROR=ON $(2)
check = $(call configure,$(1),$(2)) && cmake --build $(1) -j $(JOBS) && \
	ctest --test-dir $(1) -j $(JOBS) --output-on-failure --timeout $(TEST_SECONDS)

# Optimising less builds much sooner, and hides less from the sanitizers.
SANITIZED = -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS_RELEASE=-O1
ADDRESS = $(SANITIZED) -DZOE_SANITIZE=address,undefined -DZOE_FUZZ=ON
THREAD = $(SANITIZED) -DZOE_SANITIZE=thread

.PHONY: all demo install packages test test-sanitizers test-aarch64 fuzz lint bench clean

all:
	@tools/install-packages $(BUILD_PACKAGES)
	cmake -S . -B build --log-level=WARNING
	cmake --build build -j $(JOBS)

demo: all
	build/zoe run acorn --gens 5206
	build/zoe run gosper-gun --gens 2^100
	build/zoe fate r-pentomino pulsar gosper-gun

install: all
	cmake --install build --prefix $(PREFIX) --strip
	if [ "$$(id -u)" = 0 ] && [ -z "$(DESTDIR)" ]; then ldconfig; fi

packages: all
	@tools/install-packages $(PACKING_PACKAGES)
	cd build && cpack && cpack --config CPackSourceConfig.cmake

test:
	@tools/install-packages $(TEST_PACKAGES) $(RELEASE_PACKAGES)
	$(call check,build-test)

test-sanitizers:
	@tools/install-packages $(SANITIZER_PACKAGES)
	$(call check,build-address,$(ADDRESS))
	$(call check,build-thread,$(THREAD))

test-aarch64:
	@tools/install-packages $(AARCH64_PACKAGES)
	$(call check,build-aarch64,--toolchain cmake/aarch64.cmake)

fuzz:
	@tools/install-packages $(SANITIZER_PACKAGES)
	$(call configure,build-address,$(ADDRESS)) && cmake --build build-address -j $(JOBS)
	python3 -B tests/fuzz/run.py build-address --seconds $(FUZZ_SECONDS)

lint:
	@tools/install-packages $(LINT_PACKAGES)
	$(call configure,build-test)
	tools/lint build-test

bench: all
	@tools/install-packages python3 golly time
	bench/compare.py build/zoe

clean:
	rm -rf build build-*
