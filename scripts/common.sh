# Shared by the scripts here and by .ci/run. Source it from bash.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=${RIGWRIGHT_PRESET:-release}
build=$root/build/$preset

# Prints the packages of these groups in packages.txt.
packages_for() {
    awk -v wanted=" $* " '/^\[/ { on = index(wanted, " " substr($0, 2, length($0) - 2) " "); next } on && /^[a-z]/' \
        "$root/scripts/packages.txt"
}

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. scripts/packages.txt lists what is needed." >&2
        return
    fi
    # What one release has as a package, the next may only provide from another.
    local installed missing=() package
    installed=$(dpkg-query -W -f='${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ' | tr -s ', ' '\n')
    for package in $(packages_for "$@"); do
        grep -qxF "$package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update -qq >&2
    "${apt[@]}" install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Builds these targets, or all of them.
build_targets() {
    [[ -f $build/build.ninja ]] || cmake -S "$root" --preset "$preset" >&2
    cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$@"} >&2
}

# The same for tests and benchmarks. They join the build folder only now, so that running needs none of their packages.
build_test_targets() {
    install_packages run test
    grep -qsix 'RIGWRIGHT_BUILD_TESTS:BOOL=\(ON\|TRUE\)' "$build/CMakeCache.txt" ||
        cmake -S "$root" --preset "$preset" -DRIGWRIGHT_BUILD_TESTS=ON >&2
    build_targets "$@"
}

# Runs a command on a display from Xvfb, so that its windows neither show nor take the user's keyboard.
on_own_display() {
    env -u WAYLAND_DISPLAY QT_QPA_PLATFORM=xcb \
        xvfb-run --auto-servernum --server-args='-screen 0 1366x768x24 -noreset' "$@"
}
