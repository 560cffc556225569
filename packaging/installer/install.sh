#!/bin/sh
# Install Sense Annotator from this folder, with no network: sh install.sh [FOLDER]
python=$(command -v python@PYTHON@ || command -v python3) || {
    echo "Sense Annotator: this kit needs Python @PYTHON@. Install that first" >&2
    exit 1
}
exec "$python" "$(dirname "$0")/install.py" "$@"
