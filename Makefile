PYTHON ?= python3
BIN := .venv/bin

.PHONY: video narrated edit test test-all test-versions test-windows test-firefox bench gallery control-frames control-diff setup setup-tests

video: setup
	$(BIN)/python cli.py render learning_rate

VOICE ?= af_heart
narrated:
	@PYTHON=$(PYTHON) sh tools/setup.sh --voice
	$(BIN)/python cli.py render learning_rate --voice "$(VOICE)"

edit: setup
	$(BIN)/python cli.py edit $(COURSE)

test: setup-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist worksteal -m "not thorough"

test-all: test
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist worksteal -m thorough

# Both ends of the ranges in pyproject.toml. NEWEST and OLDEST name the two Pythons.
NEWEST ?= python3.14
OLDEST ?= python3.11
test-versions: setup-tests
	sh tools/test_versions.sh highest $(NEWEST)
	sh tools/test_versions.sh lowest-direct $(OLDEST)

test-windows: setup-tests
	bash tools/test_windows.sh

FIREFOX ?= firefox-esr
test-firefox: setup-tests
	@command -v $(FIREFOX) >/dev/null || sh tools/apt_install.sh firefox-esr libavcodec-extra
	GDCLIPS_TEST_FIREFOX=$$(command -v $(FIREFOX)) $(BIN)/pytest -q -n 2 -m "not thorough and not chromium" \
		tests/studio/test_explore.py tests/course/test_review.py tests/editor/test_page.py

# The second peer needs Python 3.13, and is left out where there is none.
bench: setup
	@[ -x .venv/peer/bin/manimgx ] || { python3.13 -m venv .venv/peer && .venv/peer/bin/pip install --quiet manimgx==0.1.1; } || true
	$(BIN)/python -m benchmarks.run $$([ -x .venv/peer/bin/manimgx ] && echo --manimgx "$$PWD/.venv/peer/bin/manimgx") $(ARGS)

gallery: setup-tests
	$(BIN)/python -m tools.gallery

control-frames: setup
	$(BIN)/python -m tools.control_frames renew

control-diff: setup
	$(BIN)/python -m tools.control_frames diff

setup:
	@PYTHON=$(PYTHON) sh tools/setup.sh

setup-tests:
	@PYTHON=$(PYTHON) sh tools/setup.sh --tests
