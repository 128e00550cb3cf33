#!/bin/sh
# Installs the task's locked packages where paygym's own sandboxes have them.
set -eu
cd /opt/setup/stack
if [ -f package-lock.json ]; then
  npm ci --ignore-scripts --no-audit --no-fund
  mv node_modules /node_modules
fi
if [ -f requirements.txt ]; then
  python3 -m venv /opt/venv
  /opt/venv/bin/pip install --quiet --no-deps --only-binary=:all: --disable-pip-version-check -r requirements.txt
fi
