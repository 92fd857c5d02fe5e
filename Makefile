PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SHARED ?= ../shared

.PHONY: demo test lint train pictures

demo: $(VENV)/.base
	$(BIN)/kg build data/sample.jsonl

test: $(VENV)/.dev
	$(BIN)/pytest -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

train: $(VENV)/.train
	$(BIN)/python -m training $(SHARED)

# The manual's pictures, each with the view that it shows.
pictures: $(VENV)/.base
	sample=$$(mktemp -d) && $(BIN)/kg build data/sample.jsonl --library $$sample/library --out $$sample && \
	for picture in explorer: claims:view=claims beats:view=beats; do \
	  chromium --headless --no-sandbox --hide-scrollbars --window-size=1440,900 --virtual-time-budget=5000 \
	    --screenshot=docs/images/$${picture%:*}.png "file://$$sample/graph.html#$${picture#*:}" || exit; \
	done

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@ $(VENV)/.base
