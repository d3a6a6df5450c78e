PYTHON := .venv/bin/python
LIT := $(or $(MLIR_SYS_220_PREFIX),/usr/lib/llvm-22)/bin/lit
TESTS := test
# glibc then overwrites all memory that is freed, so a use after free fails every time.
POISONED := GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=165

.PHONY: build setup test unit lit lint demo dist wheel bench conformance

build: setup
	cargo build --locked --workspace

setup:
	@scripts/setup

test: unit lit lint

unit: build
	cargo test --locked --no-run
	$(POISONED) cargo test --locked

# `make lit TESTS=test/cli` runs one folder.
lit: build
	STICKLER_PYTHON="$(CURDIR)/$(PYTHON)" $(LIT) -sv $(TESTS)

lint: setup
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy

demo: build
	@PATH="$(CURDIR)/target/debug:$$PATH" PYTHON=$(PYTHON) examples/demo/run.sh build/demo

dist: setup
	cargo build --locked --release
	@packaging/make-deb target/release build

wheel: setup
	cargo build --locked --release
	@$(PYTHON) packaging/wheel/make_wheel.py target/release build

# `make bench BENCH="--models minilm --threads 1"` passes options on.
bench: setup
	$(PYTHON) -m pip install --quiet -r bench/requirements.txt
	cargo build --locked --release
	$(PYTHON) bench/compare.py $(BENCH)

# All of ONNX's node tests, and every comparison with ONNX Runtime.
conformance: build
	set -e; for suite in node variants quantized optimized trained classical light random large interleaved; do \
	  $(POISONED) STICKLER=target/debug/stickler PYTHONPATH=python:test $(PYTHON) -m conformance $$suite; done
