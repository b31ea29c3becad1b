# Each target sets up what it needs, without root. Pass options with ARGS: make up ARGS="--port 9000"
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: help setup up test lint proto lock

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile

$(INSTALLED): pyproject.toml requirements.lock
	$(PYTHON) scripts/bootstrap.py
	@touch $@

setup: $(INSTALLED) ## Install every extra, server and model
	$(BIN)/sabia setup

up: $(INSTALLED) ## Run the whole system, until Ctrl-C
	exec $(BIN)/sabia up $(ARGS)

test: setup ## Run the tests
	$(BIN)/pytest -ra $(ARGS)

lint: $(INSTALLED) ## Check style, types, imports and generated code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/generate_proto.py --check

proto: $(INSTALLED) ## Generate src/sabia/v1 from proto/
	$(BIN)/python scripts/generate_proto.py

lock: ## Bring requirements.lock in line with pyproject.toml; ARGS=--upgrade moves the pins
	$(PYTHON) scripts/bootstrap.py pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--quiet --custom-compile-command "make lock" --no-annotate --output-file requirements.lock $(ARGS)
