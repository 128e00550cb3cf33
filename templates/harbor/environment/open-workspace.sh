#!/bin/sh
# Gives the workspace a history of one commit, and hands it to the agent.
set -eu
cd /workspace
git init --quiet --template= --initial-branch=main
git add --all --force
git -c user.name=paygym -c user.email=paygym@example.com commit --quiet --message 'Initial commit'
chown -R agent:agent /workspace
# Some harnesses grade in this container. What they copy here must be out of the agent's reach from the first byte.
mkdir -m 700 /tests
