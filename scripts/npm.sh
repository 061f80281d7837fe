# shellcheck shell=bash
# For the scripts that use npm packages. Needs lib.sh.

# need_npm_packages FOLDER: installs what its package-lock.json names, unless that is already done.
need_npm_packages() {
    local installed=$1/node_modules/.installed-lock.json
    need node=nodejs
    ! cmp -s "$1/package-lock.json" "$installed" || return 0
    need npm=npm
    say "installing with npm in $1"
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) >&2 </dev/null
    cp "$1/package-lock.json" "$installed"
}
