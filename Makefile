PYTHON ?= python3.12
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test bench lock

demo: $(READY)
	@$(BIN)/python scripts/demo.py

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

bench: $(READY)
	$(BIN)/python -m tests.benchmarks

# Needs uv on PATH.
lock:
	uv pip compile --quiet --universal --all-extras --python-version 3.12 \
		--exclude-newer 2024-06-30 --no-header --no-annotate pyproject.toml -o requirements.lock

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	@touch $@
