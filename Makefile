PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: run demo test lint bench docs screenshots

run: $(VENV)/.has-app
	$(BIN)/referee serve $(ARGS)

demo: $(VENV)/.has-app
	$(BIN)/referee demo $(ARGS)

test: $(VENV)/.has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

# Biome needs Node.js.
lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict referee
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings static tests/js

bench: $(VENV)/.has-bench $(VENV)/.has-test
	status=0; for name in solver serving history score_files budgets; do \
		$(BIN)/python -m tests.benchmarks.$$name || status=1; \
	done; exit $$status

docs: $(VENV)/.has-test
	$(BIN)/python -m tests.support.settings_table

screenshots: $(VENV)/.has-test
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Rummy Referee needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
