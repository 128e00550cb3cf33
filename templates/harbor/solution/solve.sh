#!/bin/sh
# Replaces the starter with the reference solution.
set -eu
find /workspace -mindepth 1 -maxdepth 1 ! -name .git ! -name TASK.md ! -name task-docs -exec rm -rf {} +
cp -R /solution/workspace/. /workspace/
