"""Checks what gdclips says of a run against a loop, and costs, that share no code with gdmath.

The test suite checks a sample. For more, from the project's folder: PYTHONPATH=tests python -m oracle FIRST LAST
"""
