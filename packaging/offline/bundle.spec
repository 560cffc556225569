# What PyInstaller puts in the bundle: the installed wheel, whole, and all that its modules import.

import runpy
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

here = Path(SPECPATH)

# Qt's plugins for what the app does not do. They would bring GTK, Qt Quick and parts that are GPL only.
UNUSED_PLUGINS = [
    "plugins/egldeviceintegrations/",
    "plugins/generic/",
    "libQt6EglF",
    "libqeglfs",
    "libqgtk3",
    "libqlinuxfb",
    "libqminimalegl",
    "libqpdf",
    "libqtvirtualkeyboard",
    "libqvkkhrdisplay",
    "libqvnc",
]


def plain_packages():
    """Those of the app's dependencies that are pure Python: PyInstaller has hooks for few of their files."""
    requirements = [Requirement(line) for line in metadata.requires("sense-annotator")]
    libraries = [metadata.distribution(each.name) for each in requirements if not each.marker]
    names = {library.name for library in libraries if "none-any" in library.read_text("WHEEL")}
    return [package for package, owners in metadata.packages_distributions().items() if names & set(owners)]


analysis = Analysis(
    [here / "frozen.py"],
    hiddenimports=[
        *collect_submodules("annotator", lambda name: not name.startswith("annotator.training")),
        "isal.igzip_lib",  # imported from C, where PyInstaller cannot see it
        "matplotlib.backends.backend_svg",  # chosen by name
    ],
    datas=[
        *collect_data_files("annotator"),
        *(file for package in plain_packages() for file in collect_data_files(package)),
        *copy_metadata("sense-annotator", recursive=True),
    ],
    excludes=["huggingface_hub", "PySide6.QtNetwork", "readline", "tkinter"],  # readline is under the GPL
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    # Alembic and Numba read the source. python-docx finds its templates from its subpackages' folders.
    module_collection_mode={"annotator": "pyz+py", "docx": "pyz+py"},
)


def is_wanted(name):
    """NLTK's hook takes whatever corpora the builder has."""
    return not name.startswith("nltk_data") and not any(plugin in name for plugin in UNUSED_PLUGINS)


def needed(binaries):
    """The wheels' own binaries, and those of the system's libraries that these still load."""
    kept = [entry for entry in binaries if "/" in entry[0] or entry[2] != "BINARY" or "libpython" in entry[0]]
    loaded = {name for _, source, kind in kept if kind != "SYMLINK" for name, _ in get_imports(source)}
    return kept + [entry for entry in binaries if entry not in kept and entry[0] in loaded]


binaries = needed([entry for entry in analysis.binaries if is_wanted(entry[0])])
datas = [entry for entry in analysis.datas if is_wanted(entry[0])]
program = EXE(PYZ(analysis.pure), analysis.scripts, name="annotator", exclude_binaries=True)
COLLECT(program, binaries, datas, name="annotator")

sources = [source for _, source, kind in [*analysis.pure, *binaries, *datas] if kind != "SYMLINK"]
runpy.run_path(here / "licences.py")["gather"](sources, Path(DISTPATH, "annotator", "licences"))
