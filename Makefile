# Each target makes the virtual environment first, so only Python and make are needed.

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
READY := .venv/ready

.PHONY: bundle test check bench

bundle: $(READY)
	$(BIN)/ojpack bundle $(P)

test: $(READY)
	$(BIN)/python -m pytest -q

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -c "open('$(READY)', 'w').close()"
