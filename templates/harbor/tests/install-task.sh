#!/bin/sh
# Installs what this task needs, so that grading needs no network.
set -eu
chmod 700 /tests
if [ -f /tests/pack/package-lock.json ]; then
  (cd /tests/pack && npm ci --omit=dev --ignore-scripts --no-audit --no-fund)
fi
sh /tests/paygym.sh prepare
touch /opt/paygym/installed
