PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PORT ?= 8571
BIOME := npx --yes @biomejs/biome@2.6.11
COMPAT := $(VENV)/node_modules/@mdn/browser-compat-data/data.json

.PHONY: run demo pocket pocket-demo test test-pocket lint bench docs screenshots

run: $(VENV)/.has-app
	$(BIN)/referee serve $(ARGS)

demo: $(VENV)/.has-app
	$(BIN)/referee demo $(ARGS)

# The pocket edition needs Node.js and npm.
pocket: pocket/node_modules/.package-lock.json build/pocket/.has-packages
	node pocket/build.js

pocket-demo: pocket
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory dist/pocket $(PORT)

# Three workers keep two cores busy, as browser tests often wait. The tests start dozens of
# processes, so bytecode is kept even where the environment turns that off.
test: $(VENV)/.has-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

# Slow, so named apart from the other tests. They need Chromium and WebKitWebDriver.
test-pocket: $(VENV)/.has-test pocket
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/pocket/check_*.py $(ARGS)

# Biome and the data on browsers need Node.js and npm.
lint: $(VENV)/.has-lint $(COMPAT)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict referee
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings static tests/js pocket
	$(BIN)/python -m tests.old_browsers $(COMPAT)

bench: $(VENV)/.has-bench $(VENV)/.has-test pocket
	status=0; for name in solver serving history score_files budgets practice pocket; do \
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

$(COMPAT): | $(BIN)/pip
	npm install --silent --no-save --prefix $(VENV) @mdn/browser-compat-data@8.1.9

pocket/node_modules/.package-lock.json: pocket/package-lock.json
	cd pocket && npm ci --include=dev --ignore-scripts --no-audit --no-fund

build/pocket/.has-packages: pocket/requirements.txt | $(BIN)/pip
	rm -rf build/pocket
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-compile \
		--target build/pocket/packages --requirement $<
	touch $@
