#!/bin/sh
# Grades /workspace. When the grader itself fails there is no reward file, so that the trial is an error and not a zero.
set -eu
mkdir -p /logs/verifier
# Graded code runs as another user, to whom this closes the reward and the answers.
chmod 700 /logs /tests
for name in reward.json reward.txt grade.json solution.log; do rm -rf "/logs/verifier/$name"; done

# A harness that grades in the agent's container has only copied this folder there.
if [ ! -f /opt/paygym/installed ]; then
  sh /tests/install-paygym.sh
  sh /tests/install-task.sh
fi
exec sh /tests/paygym.sh grade
