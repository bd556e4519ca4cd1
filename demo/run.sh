#!/usr/bin/env bash
# `npm run demo`. In bash because on a fresh clone there is no Bun yet.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ package-lock.json -nt node_modules/.package-lock.json ]]; then
  echo "Installing Pawl's dependencies"
  npm ci --ignore-scripts=false --no-audit --no-fund --loglevel=error
fi
exec node_modules/.bin/bun demo/main.ts
