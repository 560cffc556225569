"""What can be checked of the wheel and the kit's installer without building them."""

import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = {".".join(file.parent.relative_to(ROOT).parts) for file in (ROOT / "annotator").rglob("*.py")}
    assert found == set(listed) - {"annotator.resources"}


def install(kit, folder, **needs):
    here = {"python": sysconfig.get_python_version(), "system": sys.platform, "machine": platform.machine()}
    (kit / "needs.json").write_text(json.dumps(here | needs))
    script = shutil.copy(ROOT / "packaging" / "installer" / "install.py", kit)
    done = subprocess.run([sys.executable, script, folder], capture_output=True, text=True)
    assert done.returncode == 1
    (message,) = done.stderr.splitlines()
    return message


def test_a_kit_for_another_python_is_refused(tmp_path):
    assert "this kit is for Python 3.99" in install(tmp_path, tmp_path / "app", python="3.99")
    assert not (tmp_path / "app").exists()


@on_posix
def test_a_folder_with_other_files_is_left_alone(tmp_path):
    own = tmp_path / "mine" / "env" / "work.senses"
    own.parent.mkdir(parents=True)
    own.touch()
    assert "holds other files" in install(tmp_path, tmp_path / "mine")
    assert own.exists()


@on_posix
def test_a_kit_without_its_wheels_is_refused(tmp_path):
    assert "Unpack all of it" in install(tmp_path, tmp_path / "app")
    assert not (tmp_path / "app").exists()


@on_posix
def test_the_desktop_entry_quotes_its_command(tmp_path):
    folder = shutil.copytree(ROOT / "packaging" / "desktop", tmp_path / "my $5 100%")
    (folder / "sense-annotator.svg").touch()
    subprocess.run(["sh", folder / "add-to-menu"], env={"HOME": tmp_path, "PATH": os.defpath}, check=True)
    entry = (tmp_path / ".local/share/applications/sense-annotator.desktop").read_text().splitlines()
    assert [line for line in entry if line.startswith("Exec=")] == [
        rf'Exec="{tmp_path}/my \\$5 100%%/annotator" open %F'
    ]
    assert (tmp_path / ".local/bin/annotator").readlink() == folder / "annotator"
