PYTHON ?= python3
BIN := .venv/bin

.PHONY: slides test lint bench reference clean

slides: .venv/ready
	@$(BIN)/python render.py $(ARGS)

test: .venv/ready-dev
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/ready-dev
	$(BIN)/python tests/benchmark/run.py $(ARGS)

# Writes the files that are made from the code: the JSON Schema, the page of keys and the manual's pictures.
reference: .venv/ready
	$(BIN)/python -m bayesanim.reference.keys
	$(BIN)/python docs/pictures/draw.py

clean: .venv/ready
	$(BIN)/bayesanim clean

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q bayesanim
	@touch $@

.venv/ready-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q bayesanim
	@touch .venv/ready $@
