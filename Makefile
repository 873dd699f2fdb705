PYTHON ?= python3
BIN := .venv/bin

.PHONY: video test setup

video: setup
	$(BIN)/python cli.py render learning_rate

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n 2

setup:
	@PYTHON=$(PYTHON) sh tools/setup.sh
