#!/bin/sh
# Runs one of paygym's jobs inside a Harbor container: prepare, practice or grade.
export PAYGYM_CACHE=/opt/paygym/cache
umask 022
# Not /tmp, where graded code could swap a folder that it was given for a link.
export TMPDIR=/opt/scratch
mkdir -p "$TMPDIR"
chmod 711 "$TMPDIR"
cd /
exec node "/opt/paygym/dist/src/export/harbor/inside/$1.js"
