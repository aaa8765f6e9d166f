# shellcheck shell=bash

is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>&1) == installed ]]; }

is_available() { [[ $(apt-cache madison "$1") ]]; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# install_packages REQUIRED... [--if-available OPTIONAL...]
# Needs neither root nor a network when nothing is missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here, so these packages' equivalents must be installed: $*" >&2
    return
  fi
  local package missing=() optional=() is_optional=false
  for package; do
    if [[ $package == --if-available ]]; then
      is_optional=true
    elif ! is_installed "$package"; then
      if $is_optional; then optional+=("$package"); else missing+=("$package"); fi
    fi
  done
  if ((${#missing[@]})); then as_root apt-get update; fi
  for package in "${optional[@]}"; do
    if is_available "$package"; then missing+=("$package"); fi
  done
  if ((${#missing[@]})); then
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install --yes --no-install-recommends "${missing[@]}"
  fi
}
