"""The build backend (PEP 517) by which pip installs Fieldlab from its source."""

import shutil
import subprocess
import tempfile
from pathlib import Path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    if not shutil.which("go"):
        raise RuntimeError("Go is needed to build Fieldlab from its source; without it, install a release's wheel")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["go", "run", "./internal/build/site"], check=True)
        subprocess.run(["go", "run", "./internal/build/site", "-wheel", folder], check=True)
        (wheel,) = Path(folder).iterdir()
        shutil.move(wheel, Path(wheel_directory) / wheel.name)
        return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise NotImplementedError("Fieldlab's source is its git repository")
