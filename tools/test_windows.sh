#!/usr/bin/env bash
# Installs the wheel in a Windows Python under Wine, in a user folder with a Chinese name, and tests it there.
# Arguments replace the list of tests. Everything is kept in .venv/windows.
set -eu
cd "$(dirname "$0")/.."
root=$PWD home=$PWD/.venv/windows
export WINEPREFIX="$home/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8 USER=王老师
unset PYTHONDONTWRITEBYTECODE # Or each of the many processes would compile Manim.
user=$WINEPREFIX/drive_c/users/$USER
python=$user/python

if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-ld >/dev/null; then
    sh tools/apt_install.sh wine64 wine binutils-mingw-w64-x86-64
fi
if ! command -v micromamba >/dev/null; then
    echo "The Windows Python comes from conda-forge. Install micromamba, then run make again." >&2
    exit 1
fi

if [ ! -f "$home/ready" ]; then
    rm -rf "$home"
    mkdir -p "$WINEPREFIX"
    WINEDLLOVERRIDES="mscoree,mshtml=" wineboot --init
    wine winecfg -v win10
    micromamba create --yes --quiet --prefix "$home/python" --platform win-64 -c conda-forge python=3.12
    mv "$home/python" "$python"

    # Four gaps in Wine 8: it has no WMI, ProcessPrng or CopyFile2, and only pretends to make links.
    rm "$python/DLLs/_wmi.pyd"
    printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > "$home/random.def"
    x86_64-w64-mingw32-as -o "$home/empty.o" /dev/null
    x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/bcryptprimitives.dll" "$home/empty.o" "$home/random.def"
    mkdir -p "$python/Lib/site-packages"
    printf '%s\n' 'import _winapi; del _winapi.CopyFile2' \
        'import os; exec("def refuse(*_, **__): raise OSError(1314)", scope := {}); os.symlink = scope["refuse"]' \
        > "$python/Lib/site-packages/wine.pth"
    touch "$home/ready"
fi

.venv/bin/python -m pip install --quiet uv==0.14.0
rm -rf "$home/wheel"
.venv/bin/python -m hatchling build -t wheel -d "$home/wheel"
.venv/bin/uv pip install --quiet --target "$python/Lib/site-packages" --reinstall-package gdclips \
    --python-platform x86_64-pc-windows-msvc --python-version 3.12 "$(echo "$home"/wheel/*.whl)[dev,voice]"

# The tests are copied without gdclips and gdmath, so that they import the installed wheel.
course=$user/课程
rm -rf "$course"
mkdir "$course"
cp -r tests benchmarks scenes examples docs cli.py pyproject.toml CHANGELOG.md "$course"
cd "$course"

# The fifth gap is in Wine's C library, so Python's own is used.
export WINEDLLOVERRIDES="ucrtbase=n,b" WINEPATH="C:\\users\\$USER\\python;C:\\users\\$USER\\python\\Library\\bin"
[ $# -gt 0 ] || set -- $(cat "$root/tools/windows_tests.txt")
# pytest-xdist cannot start under such a path, so each file gets a pytest of its own.
# Two run at once, so each renders on one core, unless a test asks for more.
# Under Wine, Python cannot write straight to a file, so all goes through a pipe.
set -o pipefail
printf '%s\n' "$@" | OMP_NUM_THREADS=1 GDCLIPS_CORES=1 xargs -P 2 -n 1 \
    wine "C:\\users\\$USER\\python\\python.exe" -m pytest -q --tb=short -p no:cacheprovider -m "not thorough" 2>&1 | cat
