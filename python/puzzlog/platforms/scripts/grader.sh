#!/usr/bin/env bash
# Starts the copy of puzzlog in lib/, with the Python and SWI-Prolog that setup.sh found or installed.
set -eu
source=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
export PATH=/opt/puzzlog-runtime/bin:$PATH PUZZLOG_CACHE=$source/cache
exec python3 -I -X utf8 "$source/lib" "$source" "$@"
