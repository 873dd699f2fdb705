"""`python cli.py ...` in a checkout is the same as the installed `gdclips ...`."""

import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not all(map(find_spec, ("click", "manim", "typst", "sympy", "filelock", "noto_cjk_sans_otc"))):
        sys.exit("gdclips is not set up in this Python. Run: make setup && . .venv/bin/activate")

    from gdclips.cli import main

    main()
