PYTHON ?= python3
BIN := .venv/bin

.PHONY: video test setup setup-tests

video: setup
	$(BIN)/python cli.py render learning_rate

test: setup-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n 2

setup:
	@PYTHON=$(PYTHON) sh tools/setup.sh

setup-tests:
	@PYTHON=$(PYTHON) sh tools/setup.sh --browser
