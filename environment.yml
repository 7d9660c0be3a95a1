name: hgtools
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.14
  - pip
  # The project's own dependencies are listed once, in pyproject.toml.
  - pip:
      - -e .
