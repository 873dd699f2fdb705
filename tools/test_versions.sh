#!/bin/sh
# Installs the wheel with the `highest` or the `lowest-direct` versions that it allows, and runs the tests there.
set -eu
cd "$(dirname "$0")/.."
resolution=$1 python=$2
home=.venv/versions/$resolution

if ! "$python" -c pass 2>/dev/null; then
    echo "There is no $python here. Name two Pythons with: make test-versions NEWEST=python3.13 OLDEST=python3.11" >&2
    exit 1
fi

# pip cannot choose the lowest versions; uv can.
.venv/bin/python -m pip install --quiet uv==0.14.0
rm -rf "$home"
.venv/bin/python -m hatchling build -t wheel -d "$home/wheel"
"$python" -m venv "$home/env"
# Naming pyproject.toml makes its requirements direct ones. Nothing may need a C++ compiler.
CXX=false .venv/bin/uv pip install --quiet --no-cache --compile-bytecode --python "$home/env" --resolution "$resolution" \
    -r pyproject.toml --all-extras "$home"/wheel/*.whl
.venv/bin/uv pip freeze --quiet --python "$home/env" > "$home/installed.txt"
# Without the checkout on the path, the tests import the installed wheel. They borrow the benchmarks' takes and the films' studies.
ln -s "$PWD/benchmarks" "$PWD/scenes" "$PWD/tools" "$home"
OMP_NUM_THREADS=1 "$home/env/bin/pytest" -q -n 2 --dist worksteal -m "not thorough" -o pythonpath="tests $home"
