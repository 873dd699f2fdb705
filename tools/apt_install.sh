#!/bin/sh
# Installs Debian or Ubuntu packages, and says so first.
set -eu
if ! command -v apt-get >/dev/null; then
    echo "Install your system's equivalent of these packages, then run make again: $*" >&2
    exit 1
fi
echo "Installing system packages with apt-get: $*"
sudo=""
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
