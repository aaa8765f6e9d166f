#!/usr/bin/env bash
# exports.sh LIBRARY HEADERS: fails if the library exports a name that no public header marks.
set -euo pipefail

# The class or function that follows each mark, even on a later line.
marked=$(cat "$2"/*.h* "$2"/c/*.h | tr '\n' ' ' |
  grep --only-matching --perl-regexp 'class PAPILIO_API \K\w+|PAPILIO_API [^(){};]*?\K\w+(?=\()' |
  paste --serial --delimiters='|')
member='(::(~?\w+|operator[^(]+))?(\[abi:\w+\])?'
public="^((typeinfo|typeinfo name|vtable) for )?(papilio::)?($marked)($member\(.*)?\$"

exported=$(nm --dynamic --defined-only --demangle --format=just-symbols "$1")
if grep --invert-match --extended-regexp "$public" <<<"$exported"; then
  echo "These are exported, but are not in the public interface." >&2
  exit 1
fi
# Without this, a handler for the base class might miss what the library throws.
grep --quiet --line-regexp 'typeinfo for papilio::Error' <<<"$exported"
