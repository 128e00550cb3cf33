#!/bin/sh
# Installs paygym where only root can read it. The stacks lie outside, because graded code runs on them.
set -eu
mkdir -p /opt/paygym /opt/stacks
chmod 700 /opt/paygym
cd /opt/paygym
tar --extract --gzip --no-same-owner --file /tests/paygym.tgz
if [ -f package-lock.json ]; then verb=ci; else verb=install; fi
npm "$verb" --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline
mkdir -p cache
ln -sfn /opt/stacks cache/stacks
