PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench docs

run: .venv/installed
	$(BIN)/wireatlas

# Each process has its own corpora, servers and browser. A file's tests stay together, since they share fixtures.
test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

docs: .venv/installed
	$(BIN)/python -c 'from analytics.analyses import manual; print(manual())' > docs/tables.md

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Wire Atlas needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev,cluster]'
	touch $@ .venv/installed
