"""Install what the checks need, then run them all: `python3 tests/run.py [pytest options]`."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SCRIPTS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
# The program, and Debian's package for it. The compiler builds LIBSVM, one of the tests' oracles.
SYSTEM_PROGRAMS = {"chromium": "chromium", "npm": "npm", "git": "git", "g++": "g++"}


def run(program, *arguments):
    print("$", program, *arguments, flush=True)
    found = shutil.which(program, path=SCRIPTS) or shutil.which(program)
    if not found:
        sys.exit(f"Please install {program}, which the checks need.")
    if status := subprocess.run([found, *arguments], cwd=ROOT).returncode:
        sys.exit(status)


def install():
    missing = [package for name, package in SYSTEM_PROGRAMS.items() if not shutil.which(name)]
    if missing and shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        run(*apt, "update", "-qq")
        run(*apt, "install", "-qq", "--yes", *missing)
    if not shutil.which("uv", path=SCRIPTS):
        venv.create(SCRIPTS.parent, with_pip=True, symlinks=os.name != "nt")
        run("python", "-m", "pip", "install", "--quiet", "uv")
    run("uv", "sync", "--quiet", "--locked", "--inexact", "--python", sys.executable)
    run("npm", "ci", "--silent")
    if not shutil.which("chromium"):
        run("playwright", "install", "chromium")


def check():
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    run("lint-imports")
    run("npm", "run", "--silent", "check")
    run("hadolint", "Dockerfile")
    run("pytest", "--quiet", "--numprocesses=2", *sys.argv[1:])


if __name__ == "__main__":
    install()
    check()
