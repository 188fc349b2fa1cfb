#!/usr/bin/env bash
# Installs what the tests need, builds modwalk in a temporary library and tests
# it. `test.sh PATTERN` runs only the test files whose names match.
set -euo pipefail
scripts=$(dirname "$0")
library=$(mktemp -d)
trap 'rm -rf "$library"' EXIT

bash "$scripts/setup.sh" test
bash "$scripts/install.sh" --library="$library"
export R_LIBS=$library${R_LIBS:+:$R_LIBS} NOT_CRAN=true

# Two processes take half of the files each, and their counts are added up.
echo "Testing, which takes some minutes for all files"
status=0
printf '%s\n' 1 2 | xargs -P2 -I@half bash -c '"${@:2}" >"$1" 2>&1' - \
  "$library/@half.log" \
  Rscript "$scripts/test.R" "$scripts/../../tests/testthat" "${1:-.}" @half ||
  status=1
awk '
  /^[0-9]+ passed, [0-9]+ failed, [0-9]+ skipped$/ {
    passed += $1; failed += $3; skipped += $5; ended++; next
  }
  { print }
  END {
    if (ended < 2) print "R stopped early, which counts as a failure."
    printf "%d passed, %d failed, %d skipped\n",
      passed, failed + 2 - ended, skipped
    exit !passed
  }' "$library"/[12].log
exit $status
