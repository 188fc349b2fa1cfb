#!/usr/bin/env bash
# Runs the C core under gctorture() and under gcc's sanitizers.
# `sanitize.sh full` is the slower and more thorough form.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export R_LIBS=$work${R_LIBS:+:$R_LIBS} MODWALK_CALLS=$work/calls.rds

# Every other file takes longer to optimise than to run as it is.
slowest=predict/boost

# Replaces the installed core with one built with these sanitizers.
instrument() {
  cp -R src "$work/$1"
  local flags="-std=gnu11 -g1 -O0 -fPIC -pthread -I. -fsanitize=$1
    -fno-sanitize-recover=all $(R CMD config --cppflags)"
  (
    cd "$work/$1"
    printf '%s\n' *.c */*.c | xargs -P2 -I{} gcc $flags -c {} -o {}.o
    gcc $flags -O2 -c $slowest.c -o $slowest.c.o
    gcc $flags -shared -o "$work/modwalk/libs/modwalk.so" *.c.o */*.c.o -lz
  )
}

# R is not instrumented, so the runtime is loaded before it, and into R alone.
# Its fixed memory layout can clash with randomised addresses.
run_with() {
  local launch=(env "LD_PRELOAD=$(gcc -print-file-name="$1")")
  if setarch -R true 2>/dev/null; then launch=(setarch -R "${launch[@]}"); fi
  R CMD "${launch[@]}" "$(R RHOME)/bin/exec/R" --vanilla --no-echo \
    --file=.ci/sanitize.R --args "${@:2}"
}

printf '%s\n' 'CFLAGS = -O0' "$slowest.o: CFLAGS = -O2" >"$work/Makevars"
R_MAKEVARS_USER=$work/Makevars bash inst/scripts/install.sh \
  --library="$work" --no-docs --no-byte-compile --no-test-load
Rscript .ci/sanitize.R torture "$@"

instrument address,undefined,float-cast-overflow
ASAN_OPTIONS=detect_leaks=1 run_with libasan.so budgets "$@"

instrument thread
TSAN_OPTIONS=halt_on_error=1 run_with libtsan.so "$@"
