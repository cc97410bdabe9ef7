# Needs only make and Python 3.11 or later.
#
#   make run     start the service; its data is kept in ./data
#   make quick   run the tests that need no browser, child process or PostgreSQL
#   make test    run all the tests; ARGS="-m browser" (or process, postgres) picks one tier
#   make bench   run the benchmarks
#   make draws   verify the stored draws on the oldest and newest rustworkx, with PYTHON
#   make lint    check style, types and the walls between packages
#   make lock    bring requirements.lock up to date with pyproject.toml
#
# ARGS passes flags on: make run ARGS="--port 9000", make lock ARGS=--upgrade.
# PYTHON chooses the interpreter for a new virtual environment, and VENV its folder.

VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
PYTEST := $(BIN)/python -m pytest -n auto --dist worksteal
PYTHONS := $(if $(PYTHON),"$(PYTHON)",python3 python3.14 python3.13 python3.12 python3.11 python)

.PHONY: help run quick test bench draws compiled lint lock
# Two pips must not write to one environment at once.
.NOTPARALLEL:

help:
	@sed -n '/^$$/q; s/^# \{0,1\}//p' Makefile

run: export WARBAND_DATA ?= data
run: $(VENV)/.has-run
	exec $(BIN)/warband serve $(ARGS)

quick: compiled
	$(PYTEST) -m "not (browser or process or postgres)" $(ARGS)

test: compiled
	$(PYTEST) $(ARGS)

bench: compiled
	$(BIN)/python -m tests.bench $(ARGS)

# In an environment of its own, without the lock. Run it on the oldest and the newest Python.
draws:
	@set -e; venv=$$(mktemp -d); trap 'rm -rf "$$venv"' EXIT; \
	"$(or $(PYTHON),python3)" -m venv "$$venv"; python="$$venv/bin/python"; \
	oldest=$$(sed -n 's/.*"rustworkx>=\(.*\)",/\1/p' pyproject.toml); \
	for rustworkx in "rustworkx==$$oldest" rustworkx; do \
		"$$python" -m pip --quiet install --upgrade --editable . pytest "$$rustworkx"; \
		"$$python" -c 'import sys, rustworkx; print(sys.version.split()[0], rustworkx.__version__)'; \
		"$$python" -m pytest --quiet --noconftest tests/draws/test_stored_draws.py; \
	done

# These import the service many times, and some machines cache no bytecode.
compiled: $(VENV)/.has-test
	@$(BIN)/python -m compileall -q core plugins service

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock: | $(VENV)/.has-pip
	test -x $(BIN)/uv || $(PIP) install uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--custom-compile-command "make lock" --output-file requirements.lock $(ARGS)

# The lock is given as constraints, so that each target installs only its own part of it.
$(VENV)/.has-run $(VENV)/.has-test $(VENV)/.has-lint: $(VENV)/.has-%: \
		pyproject.toml requirements.lock | $(VENV)/.has-pip
	$(PIP) install --constraint requirements.lock --editable ".$(if $(filter run,$*),,[$*])"
	@touch $@

$(VENV)/.has-pip:
	@for python in $(wildcard $(BIN)/python) $(PYTHONS) ""; do \
		"$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break; \
	done; \
	if [ -z "$$python" ]; then \
		echo "Warband needs Python 3.11 or later. Missing or too old:" $(PYTHONS) >&2; \
		echo "Install one, or name it: make run PYTHON=/path/to/python3.11" >&2; \
		exit 1; \
	elif [ "$$python" = "$(BIN)/python" ]; then \
		$(PIP) --version >/dev/null 2>&1 || "$$python" -m ensurepip; \
	else \
		"$$python" -m venv $(VENV); \
	fi || { \
		echo "Could not set up $(VENV). On Debian or Ubuntu: apt install python3-venv" >&2; \
		exit 1; \
	}
	@touch $@
