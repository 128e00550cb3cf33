#!/bin/sh
# The programs and users that both images need, on top of Debian with Node.js.
set -eu
apt-get -qq update
apt-get -qq -y install --no-install-recommends \
  ca-certificates chromium-headless-shell curl fontconfig fonts-noto-cjk git procps python3 python3-venv util-linux
rm -rf /var/lib/apt/lists/*
useradd --create-home --shell /bin/bash agent
