#!/usr/bin/env bash
# Installs what modwalk needs, and nothing that is already there.
#
#   setup.sh demo   enough to build the package and run the demo
#   setup.sh test   also what the tests and vignettes use (the default)
#   setup.sh dev    also the linters and checkers of .ci/run
#
# R packages are read from DESCRIPTION. They come ready built from apt where it
# has them, and from BiocManager otherwise.
set -euo pipefail
cd "$(dirname "$0")/../.."
level=${1:-test}

# Each program, and the Debian package that brings it.
programs=(Rscript:r-base-dev make:make cc:gcc)
case $level in
  demo) ;;
  test) programs+=(pandoc:pandoc) ;;
  dev) programs+=(pandoc:pandoc qpdf:qpdf git:git clang-format:clang-format
    clang-tidy:clang-tidy chromium:chromium node:nodejs
    mcl:mcl ccache:ccache) ;;
  *) echo "Usage: setup.sh [demo|test|dev]" >&2; exit 2 ;;
esac

has() { command -v "$1" >/dev/null; }
can_use_apt() { has apt-get && { [ "$(id -u)" = 0 ] || has sudo; }; }

apt_get() {
  local run=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -y)
  [ "$(id -u)" = 0 ] || run=(sudo "${run[@]}")
  "${run[@]}" "$@" >/dev/null
}

apt_install() {
  echo "Installing $*"
  apt_get install --no-install-recommends "$@"
}

# One unreachable source in the user's list should not stop the set-up.
apt_update() { apt_get update || true; }

missing_tools() {
  for entry in "${programs[@]}"; do
    has "${entry%:*}" || echo "${entry#*:}"
  done
  echo '#include <zlib.h>' | cc -E - >/dev/null 2>&1 || echo zlib1g-dev
}

# Debian's names for these R packages, leaving out those that it lacks.
debian_builds() {
  for name in "$@"; do
    apt-cache show "r-cran-${name,,}" "r-bioc-${name,,}" 2>/dev/null |
      awk '/^Package:/ && !seen++ { print $2 }' || true
  done
}

tools=$(missing_tools)
if [ -n "$tools" ]; then
  if ! can_use_apt; then
    echo "Install these first (the names are Debian's):" $tools >&2
    exit 1
  fi
  apt_update
  apt_install $tools
fi

# Debian's builds serve Debian's R alone. If apt fails, BiocManager takes over.
packages=$(Rscript inst/scripts/dependencies.R list "$level")
if [ -n "$packages" ] && can_use_apt && [ "$(R RHOME)" = /usr/lib/R ]; then
  apt_update
  apt_install $(debian_builds $packages) || true
fi
Rscript inst/scripts/dependencies.R install "$level"
