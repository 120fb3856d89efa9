#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh virtual environment, then lints and tests it.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/venv"
export PATH="$scratch/venv/bin:$PATH"
pip wheel --quiet --no-deps --wheel-dir "$scratch" .
pip install --quiet "$(echo "$scratch"/gridmill-*.whl)[test]"

ruff check .
ruff format --check python
mypy
pytest
