# Sourced by scripts/seamcut and scripts/test: makes a virtual environment in the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# find_python CONDITION: prints a Python whose (major, minor), called v, meets the condition.
find_python() {
    local candidate candidates=(python3 python3.12 python3.13 python3.11 python3.10 python)
    candidates+=("${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.*/bin/python)
    if command -v uv >/dev/null; then
        candidates+=("$(uv python find 3.12 2>/dev/null || true)")
    fi
    for candidate in "${candidates[@]}"; do
        if "$candidate" -c "import sys, ensurepip; v = sys.version_info[:2]; sys.exit(not $1)" 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    return 1
}

# prepare FOLDER CONDITION WANTED EXTRA: installs seamcut there, again if pyproject.toml changed.
prepare() {
    local venv=$root/$1 target="$root[$4]" python
    if cmp -s "$root/pyproject.toml" "$venv/installed.toml"; then
        return
    fi
    if ! python=$(find_python "$2"); then
        echo "This needs Python $3 with venv, and found none on PATH, under pyenv or through uv." >&2
        echo "Get one with 'uv python install 3.12' or 'pyenv install 3.12', or from python.org." >&2
        return 1
    fi
    echo "Setting up $1 with $("$python" --version)" >&2
    "$python" -m venv --clear "$venv"
    # uv installs the test tools many times faster, but does not read pip's own settings.
    if ! { [ "$4" = dev ] && "$venv/bin/pip" install -q uv &&
        "$venv/bin/uv" pip install -q --python "$venv/bin/python" -e "$target"; } >&2; then
        "$venv/bin/pip" install -q -e "$target" >&2
    fi
    cp "$root/pyproject.toml" "$venv/installed.toml"
}
