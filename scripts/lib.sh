# shellcheck shell=bash
# Shared by the scripts: finding the project, installing what is missing, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

say() { printf 'crownhead: %s\n' "$*" >&2; }

# have PROBE: a probe is a command's name, or the path of a header as <fmt/format.h>.
have() {
    case $1 in
    '<'*) printf '#if !__has_include(%s)\n#error\n#endif\n' "$1" | "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1 ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# need PROBE=PACKAGE...: installs the Debian package of each probe that fails. A probe may list
# alternatives, separated by |.
need() (
    # A package that another script is installing would look present too soon.
    exec 9<"$root/scripts/lib.sh"
    ! have flock || flock 9
    local pair probe probes missing=() as_root=()
    for pair; do
        IFS='|' read -ra probes <<<"${pair%=*}"
        for probe in "${probes[@]}"; do
            have "$probe" && continue 2
        done
        missing+=("${pair##*=}")
    done
    ((${#missing[@]} > 0)) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ! have apt-get || { ((EUID != 0)) && ! have sudo; }; then
        say "please install these, or your system's packages of the same: ${missing[*]}"
        exit 1
    fi
    say "installing with apt: ${missing[*]}"
    # Standard input and output belong to the program that runs afterwards.
    ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive sh -c \
        'apt-get update -qq; apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"' \
        sh "${missing[@]}" >&2 </dev/null 9<&-
)

# Where need_source leaves its folders, and scripts/cmake/dependencies.cmake looks for them.
source_cache=${XDG_CACHE_HOME:-${HOME-}/.cache}/crownhead/sources

# need_source NAME PACKAGE PATH: for a library that Debian ships only as source, keeps PATH of that
# source package as NAME. It needs no root. Where it fails, CMake downloads the library instead.
need_source() (
    [[ ! -d $source_cache/$1 ]] && have apt-get && mkdir -p "$source_cache" || return 0
    # Another script may be getting it already.
    exec 9<"$source_cache"
    ! have flock || flock 9
    [[ ! -d $source_cache/$1 ]] || return 0
    say "getting the source of $1 with apt"
    work=$(mktemp -d "$source_cache/work.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    mkdir -p parts lists/partial unpacked "$1"
    # A system lists only binary packages, so its lists are copied to ask for the sources.
    cat /etc/apt/sources.list /etc/apt/sources.list.d/*.list 2>/dev/null |
        sed -n 's/^deb /deb-src /p' >parts/all.list || true
    sed -s -e 's/^Types:.*/Types: deb-src/' -e "\$G" /etc/apt/sources.list.d/*.sources \
        >parts/all.sources 2>/dev/null || true
    apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
    {
        "${apt[@]}" update || true
        # CMake unpacks it, since a small system's tar has no xz to call.
        "${apt[@]}" source --tar-only "$2" &&
            cmake -E chdir unpacked cmake -E tar xf "$work/$2"_*.orig.tar.* &&
            cp -r unpacked/*/"$3" "$1" && mv -T "$1" "$source_cache/$1"
    } >log 2>&1 </dev/null || say "apt did not give it: $(tail -n 1 log)"
)

# need_npm_packages FOLDER: installs what its package-lock.json names, unless that is already done.
need_npm_packages() (
    local installed=$1/node_modules/.installed-lock.json
    need node=nodejs
    # A second install would replace the files that the first one's script is running.
    exec 8<"$1"
    ! have flock || flock 8
    ! cmp -s "$1/package-lock.json" "$installed" || return 0
    need npm=npm
    say "installing with npm in $1"
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) >&2 </dev/null
    cp "$1/package-lock.json" "$installed"
)

# packaging_python: prints a Python that has nanobind and scikit-build-core. Debian has neither, so
# if python3 lacks them it makes one in the cache, with micromamba or else with pip.
packaging_python() {
    local folder=${source_cache%/*}/python wanted=('scikit-build-core>=0.10' 'nanobind>=2.4,<3') python
    for python in python3 "$folder/bin/python"; do
        if "$python" -c 'import nanobind, pip, scikit_build_core' 2>/dev/null; then
            command -v "$python"
            return
        fi
    done
    say "installing the tools for the Python package in $folder"
    if have micromamba; then
        micromamba create --quiet --yes --prefix "$folder" -c conda-forge python=3.11 pip "${wanted[@]}"
    else
        need python3-config=python3-dev && python3 -m venv "$folder" &&
            "$folder/bin/pip" install --quiet "${wanted[@]}"
    fi >&2 </dev/null && echo "$folder/bin/python"
}

need_build_tools() {
    need "${CXX:-c++}=g++" cmake=cmake 'ninja|make=ninja-build'
    need '<fmt/format.h>=libfmt-dev' '<CLI/CLI.hpp>=libcli11-dev' \
        '<nlohmann/json.hpp>=nlohmann-json3-dev' '<asio.hpp>=libasio-dev' \
        '<utf8proc.h>=libutf8proc-dev' '<sqlite3.h>=libsqlite3-dev'
    need_source compact_enc_det rspamd contrib/google-ced/.
}

# Another system's build cannot use this one's compiled libraries.
need_cross_sources() {
    need_source utf8proc utf8proc .
}

need_test_tools() {
    need_build_tools
    need '<catch2/catch.hpp>|<catch2/catch_all.hpp>=catch2' python3=python3 parallel=parallel
}

# configure FOLDER [CMAKE OPTION...]: in CI, warnings are errors.
configure() {
    local folder=$1 generator=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]] && have ninja; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$folder" ${generator[@]+"${generator[@]}"} --log-level=WARNING \
        -DCMAKE_UNITY_BUILD=ON ${CI:+-DCROWNHEAD_WERROR=ON} "$@" >&2 </dev/null
}

# built_in_endings: prints the path of the built-in databases as source, for a build that cannot
# solve them or would be slow to.
built_in_endings() {
    configure "$root/build"
    build "$root/build" crownhead_endgame_source
    echo "$root/build/src/endgame/embedded_endgames.cpp"
}

# compiler_launcher: prints what CMake is to put before GCC. CI compiles the same sources for the
# tests, from a clone and for Python, so there the builds share their objects through a cache.
compiler_launcher() {
    [[ -n ${CI-} ]] || return 0
    need ccache=ccache
    echo "env;CCACHE_BASEDIR=$root;CCACHE_SLOPPINESS=pch_defines,time_macros;ccache"
}

# configure_release: the usual build, with the tests.
configure_release() {
    configure "$root/build" -DCROWNHEAD_TESTS=ON ${CI:+"-DCMAKE_CXX_COMPILER_LAUNCHER=$(compiler_launcher)"}
}

# configure_sanitized FOLDER SANITIZERS [CMAKE OPTION...]
# Clang instruments the code sooner than GCC, and this way both compilers are tried.
configure_sanitized() {
    local folder=$1 sanitizers=$2 endings
    shift 2
    need_test_tools
    need clang++=clang ld.lld=lld
    CXX=clang++ need '<sanitizer/asan_interface.h>=libclang-rt-dev'
    endings=$(built_in_endings)
    configure "$folder" -DCROWNHEAD_TESTS=ON "-DCROWNHEAD_SANITIZE=$sanitizers" \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++ -DCROWNHEAD_WERROR=ON \
        "-DCROWNHEAD_BUILT_IN_ENDGAMES=$endings" -DCMAKE_{EXE,MODULE}_LINKER_FLAGS=-fuse-ld=lld "$@"
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$cores" ${1+--target "$@"} >&2 </dev/null
}
