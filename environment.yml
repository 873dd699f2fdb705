# For a machine without root or a compiler. In a clone: conda env create -f environment.yml
name: gdclips
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # These two have no Linux wheels.
  - pycairo
  - manimpango
  - pip
  - pip:
      - .
