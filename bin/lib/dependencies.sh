# shellcheck shell=bash
# Finds or installs Pawl's dependencies, Bun among them. Sourced by bin/pawl.

reinstall_advice() {
  if [[ -w $root ]]; then
    printf 'To repair it, run: cd %q && npm ci' "$root"
  else
    printf 'Once that is fixed, run: %q doctor' "$root/bin/pawl"
  fi
}

# Sets `bun` to one in `modules` that runs here. npm leaves it under @oven when install scripts are
# ignored (bun.exe is then a placeholder), and may add variants for other processors and C libraries.
find_bun() {
  for bun in "$modules"/@oven/bun-*/bin/bun "$modules/bun/bin/bun.exe"; do
    [[ -x $bun ]] && "$bun" --version >/dev/null 2>&1 && return 0
  done
  return 1
}

install_modules() {
  local output
  command -v npm >/dev/null ||
    cannot_start "npm is not on PATH, and Pawl needs it to install its dependencies." \
      "Install Node.js from https://nodejs.org, then run: $(printf %q "$root/bin/pawl") doctor"
  [[ -t 2 ]] && echo "Pawl is installing its dependencies. This happens once." >&2
  output=$(cd "$staging" && npm ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error 2>&1) ||
    cannot_start "npm could not install its dependencies." "$(reinstall_advice)" "$output"
  rm -rf "$build"/dependencies.*
  mkdir "${modules%/*}" && mv "$staging/node_modules" "$modules"
}

# Sets `modules` and `bun`. The plugin's own node_modules is used if npm finished writing it after the lockfile,
# and is never changed: it may be a developer's. Otherwise the build folder keeps a copy for this lockfile.
find_dependencies() {
  local checksum
  modules=$root/node_modules
  [[ ! $root/package-lock.json -nt $modules/.package-lock.json ]] && find_bun && return

  checksum=$(cksum <"$root/package-lock.json")
  modules=$build/dependencies.${checksum%% *}/node_modules
  find_bun && return

  install_modules
  find_bun ||
    cannot_start "npm installed no Bun that runs on this machine ($(uname -sm))." \
      "Check that npm does not omit optional dependencies. $(reinstall_advice)"
}
