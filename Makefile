PYTHON := .venv/bin/python
LIT := $(or $(MLIR_SYS_220_PREFIX),/usr/lib/llvm-22)/bin/lit
TESTS := test

.PHONY: build setup test unit lit lint

build: setup
	cargo build --locked

setup:
	@scripts/setup

test: unit lit lint

unit: build
	cargo test --locked

# `make lit TESTS=test/cli` runs one folder.
lit: build
	STICKLER_PYTHON="$(CURDIR)/$(PYTHON)" $(LIT) -sv $(TESTS)

lint: setup
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
