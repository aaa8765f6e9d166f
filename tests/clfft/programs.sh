#!/usr/bin/env bash
# programs.sh LIBRARY client|gpyfft|exports
# Runs Debian's programs for clFFT, unmodified, on LIBRARY. Exits with 77 if they are not installed.
set -euo pipefail

library=$1
work=$(mktemp --directory)
trap 'rm -r "$work"' EXIT

fail() {
  echo "$*" >&2
  exit 1
}

# expect PATTERN COMMAND...
# The loader's own log shows which libclFFT the command ran on.
expect() {
  local output
  rm -f "$work"/loader.*
  output=$(LD_LIBRARY_PATH=${library%/*} LD_DEBUG=libs LD_DEBUG_OUTPUT=$work/loader "${@:2}" 2>&1) ||
    fail "${*:2} failed: $output"
  [[ $output =~ $1 ]] || fail "${*:2} did not print '$1': $output"
  [[ $(sed -n 's/.*calling init: \(.*libclFFT.*\)/\1/p' "$work"/loader.* | sort --unique) == "$library" ]] ||
    fail "${*:2} did not run on $library"
}

client() {
  command -v clFFT-client >/dev/null || exit 77
  local options
  # It compares bit for bit, so these are lengths at which it also passes on clFFT itself.
  while read -ra options; do
    expect 'Client Test \*+PASS' clFFT-client "${options[@]}"
  done <<'CASES'
-x 1024
-x 1024 --inv --outPlace --batchSize 3
-x 7
-x 1000 --double
-x 16 -y 12 --inLayout 2 --outLayout 2
-x 8 -y 4 -z 6 --outPlace --inLayout 1 --outLayout 2
-x 1048576
-x 64 --inLayout 5 --outLayout 3
-x 16 -y 8 --inLayout 5 --outLayout 4 --outPlace
-x 64 --inLayout 3 --outLayout 5 --outPlace
CASES
}

gpyfft() {
  # Debian's modules are for its own interpreter, which need not be the first on the path.
  local python=/usr/bin/python3
  $python -c 'import gpyfft' 2>/dev/null || exit 77
  expect $'Ran (1[3-9]|[2-9][0-9]) tests[^\n]*\n\nOK(\n|$)' \
    $python -B -m unittest --buffer gpyfft.test.test_{batched,callback,gpyfft,gpyfftlib}
}

exports() {
  local original
  original=$(PATH=$PATH:/sbin ldconfig --print-cache | awk '$1 == "libclFFT.so.2" { path = $NF } END { print path }')
  [[ $original ]] || exit 77
  names() { nm --dynamic --defined-only --format=just-symbols "$1"; }
  diff <(names "$original" | grep '^clfft') <(names "$library")
}

"$2"
