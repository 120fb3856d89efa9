#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh virtual environment, then lints and tests it.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/venv"
export PATH="$scratch/venv/bin:$scratch/venv/Scripts:$PATH"
# The tests' profile builds far sooner, and shares its work with `cargo test`.
MATURIN_PEP517_ARGS="--profile dev" pip wheel --quiet --no-deps --wheel-dir "$scratch" .
pip install --quiet "$(echo "$scratch"/gridmill-*.whl)[test]"

ruff check .
ruff format --check python
mypy
pytest

# The oldest versions that the package declares. They have wheels up to Python 3.11.
if python -c 'import sys; sys.exit(sys.version_info >= (3, 12))'; then
  pip install --quiet --only-binary :all: numpy==1.24.0 pandas==2.1.0 polars==1.5.0 pyarrow==16.0.0 --no-warn-conflicts
  pytest python/tests/test_kinds.py
fi
