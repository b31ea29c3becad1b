# Each target sets up what it needs, without root. Pass options with ARGS: make up ARGS="--port 9000"
PYTHON ?= $(shell python3 tools/scripts/quickest_python.py || echo python3)
BIN := .venv/bin
INSTALLED := .venv/.installed
WEB_TOOLS := node_modules/.installed

.PHONY: bench help setup up test faults e2e-k8s lint proto reference addressing distress lock

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile

$(INSTALLED): pyproject.toml requirements.lock
	$(PYTHON) tools/scripts/bootstrap.py
	@touch $@

# Only lint and tests use Node. Of the stock Web Chat they take one bundle, without its 300 dependencies.
$(WEB_TOOLS): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	npm run --silent widget
	@touch $@

setup: $(INSTALLED) ## Install every extra, server and model
	$(BIN)/sabia setup

up: $(INSTALLED) ## Run the whole system, until Ctrl-C
	exec $(BIN)/sabia up $(ARGS)

test: setup $(if $(shell command -v npm),$(WEB_TOOLS)) ## Run the tests
	@# Tests start hundreds of processes, and the environment may forbid them to save bytecode.
	$(BIN)/python -m compileall -q src services apps
	$(BIN)/pytest -ra --numprocesses 2 --dist loadfile $(ARGS)

faults: setup ## Break a running system for about 10 minutes, and check its promises; ARGS=--help
	$(BIN)/python -m tools.faults $(ARGS)

e2e-k8s: $(INSTALLED) ## Prove the chart on the cluster that kubectl points at; ARGS=--help
	$(BIN)/python -m deploy.e2e $(ARGS)

lint: $(INSTALLED) $(WEB_TOOLS) ## Check style, types, imports, generated code, and that the release's programs still work
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/scripts/generate_proto.py --check
	$(BIN)/python tools/scripts/generate_reference.py --check
	$(BIN)/python -m tools.compat
	npm run --silent lint

bench: setup ## Run the benchmark, and write reports/bench.html; ARGS=--help lists its parts
	PYTHONPATH=loadtests $(BIN)/python -m bench $(ARGS)

proto: $(INSTALLED) ## Generate src/sabia/v1 from proto/
	$(BIN)/python tools/scripts/generate_proto.py

reference: $(INSTALLED) ## Write the Python API's page from the docstrings
	$(BIN)/python tools/scripts/generate_reference.py

addressing: $(INSTALLED) ## Fit the shipped models of who is addressed, after a change to their transcripts or features
	$(BIN)/python -m sabia_intent.training.base_talk

distress: $(INSTALLED) ## Fit the shipped model that notices statements of self-harm, after a change to its examples
	$(BIN)/python -m sabia_intent.training.distress

lock: ## Bring requirements.lock in line with pyproject.toml; ARGS=--upgrade moves the pins
	$(PYTHON) tools/scripts/bootstrap.py pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--generate-hashes --quiet --custom-compile-command "make lock" --no-annotate --output-file requirements.lock $(ARGS)
