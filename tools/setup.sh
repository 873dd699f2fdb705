#!/bin/sh
# Installs what is missing: system headers first, then .venv from the pinned versions.
# With --voice, also the synthetic voices. With --tests, those and what only the tests need: their tools, the optional extras, eSpeak and Chromium.
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "gdclips needs Python 3.11 or newer. Name one with: make PYTHON=python3.12" >&2
    exit 1
fi

# pycairo and ManimPango have no Linux wheels, so pip compiles them.
missing=""
pkg-config --exists cairo pangocairo 2>/dev/null || missing="pkg-config libcairo2-dev libpango1.0-dev"
command -v cc >/dev/null || missing="$missing build-essential"
version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
[ -f "$headers/Python.h" ] || missing="$missing python$version-dev"
"$python" -c 'import ensurepip' 2>/dev/null || missing="$missing python$version-venv"

[ -z "$missing" ] || sh tools/apt_install.sh $missing

# The copy in .venv is made last, so an interrupted install is done again.
pip_install() {
    cmp -s "$1" ".venv/$1" && return
    echo "Installing the packages of $1 into .venv"
    [ -x .venv/bin/pip ] || "$python" -m venv .venv
    .venv/bin/python -m pip install --quiet --no-compile --no-deps -r "$1"
    # pip would use one core. Some libraries ship test files that do not compile.
    .venv/bin/python -m compileall -qq -j0 .venv/lib || true
    cp "$1" ".venv/$1"
}

pip_install requirements.txt
# Where Python is told to write no bytecode, each launch would otherwise compile all our code.
.venv/bin/python -m compileall -q gdclips gdmath scenes
[ -n "${1:-}" ] || exit 0

pip_install requirements-voice.txt
[ "$1" = --tests ] || exit 0

pip_install requirements-dev.txt
command -v espeak-ng >/dev/null || sh tools/apt_install.sh espeak-ng ||
    echo "eSpeak NG is not installed, so the test of a take in Mandarin will be skipped." >&2
if ! command -v chromium >/dev/null && ! command -v chromium-browser >/dev/null; then
    sh tools/apt_install.sh chromium ||
        echo "Chromium is not installed, so the review page's browser tests will be skipped." >&2
fi
