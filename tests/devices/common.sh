# shellcheck shell=bash
# What the scripts in this folder share. They work in the repository's root.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
source tools/packages.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# build_targets BUILD TARGET...
build_targets() { cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:2}"; }

# run_tests COMMAND... shows a doctest program's output only if it fails, or if it runs no test.
run_tests() {
  local output
  if output=$("$@" 2>&1) && [[ ! $output =~ test\ cases:\ +0\  ]]; then return; fi
  echo "$output" >&2
  fail "failed: $*"
}

# require_every_kernel_file SOURCE... fails unless each file in kernels/ is part of one of them.
require_every_kernel_file() {
  local file mark
  for file in kernels/*.cl; do
    mark="#line 1 \"${file##*/}\""
    # An embedded function has no #line, and always takes both of these files.
    case $file in kernels/embedded.cl | kernels/embedded_rounds.cl) mark=f_papilio_words ;; esac
    grep --quiet --fixed-strings "$mark" "$@" ||
      fail "nothing reaches $file: add a problem to tests/devices/specimens.cpp"
  done
}
