#!/usr/bin/env bash
# Gets Python 3.11 and SWI-Prolog 9.0.4, or newer, and then checks the exercise.
# Ubuntu 22.04, Gradescope's default, has neither. There they come from conda-forge.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
if [ -f "$here/settings.json" ]; then source=$here; else source=$here/source; fi
runtime=/opt/puzzlog-runtime
PATH=$runtime/bin:$PATH

ready() {
    hash -r
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
        swipl -g 'current_prolog_flag(version, V), V >= 90004, use_module(library(plunit))' \
            -t halt </dev/null >/dev/null 2>&1
}

from_the_system() {
    if command -v apt-get >/dev/null; then
        export DEBIAN_FRONTEND=noninteractive
        apt-get update
        local packages=(ca-certificates python3 python3-pip) offered
        offered=$(LC_ALL=C apt-cache policy swi-prolog-nox | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
        if dpkg --compare-versions "$offered" ge 9.0.4; then packages+=(swi-prolog-nox); fi
        apt-get install -y --no-install-recommends "${packages[@]}"
    elif command -v dnf >/dev/null; then
        dnf install -y python3 python3-pip
    fi
}

# rattler is the conda project's installer, as a Python package.
from_conda_forge() {
    local scratch
    scratch=$(mktemp -d)
    python3 -m pip install --no-cache-dir --only-binary :all: --target "$scratch/installer" \
        'py-rattler>=0.6,<0.31'
    PYTHONPATH=$scratch/installer XDG_CACHE_HOME=$scratch python3 - "$runtime" <<'PYTHON'
import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main():
    wanted = ["python=3.12", "swi-prolog>=9.0.4,<10"]
    records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(records, sys.argv[1], show_progress=False)


asyncio.run(main())
PYTHON
    rm -rf "$scratch"
}

umask 022
ready || from_the_system
ready || from_conda_forge
ready || { echo "Could not install Python 3.11 and SWI-Prolog 9.0.4, or newer." >&2; exit 1; }
chmod go-rwx "$source"
exec bash "$source/grader.sh"
