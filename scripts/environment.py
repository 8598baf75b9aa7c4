"""A virtual environment in the checkout, with the locked versions, made when first needed."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements.lock"


def prepare(development: bool) -> None:
    """Install the project, and for development also its extras and tools, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before the installer can say so.
        sys.exit("snapindex needs Python 3.11 or later.")
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = FOLDER / ("development.stamp" if development else "product.stamp")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {FOLDER} ...", file=sys.stderr)
    if not PROGRAMS.exists():
        venv.create(FOLDER, with_pip=True)
    locked = ["--requirement" if development else "--constraint", str(LOCK)]
    install = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", *locked, "--editable", str(ROOT)]
    if subprocess.run(install, stdout=sys.stderr).returncode:
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted)


def run(program: str, arguments: list[str], folder: Path | None = None) -> int:
    """Run one of the environment's programs, with the others on its PATH."""
    environment = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"}
    try:
        return subprocess.run([str(PROGRAMS / program), *arguments], cwd=folder, env=environment).returncode
    except KeyboardInterrupt:
        return 130
