"""Wherever the README says that it runs, every pin has a wheel, so no compiler is needed."""

import sys
from pathlib import Path

import pytest

from tests.deploy.tools import ROOT, run

UV = Path(sys.executable).with_name("uv")
PYTHONS = {
    "x86_64-manylinux_2_28": ("3.11", "3.12", "3.13", "3.14"),
    "aarch64-manylinux_2_28": ("3.11", "3.12", "3.13", "3.14"),
    "aarch64-apple-darwin": ("3.12", "3.13", "3.14"),
}


@pytest.mark.parametrize(
    ("platform", "python"), [(name, at) for name in PYTHONS for at in PYTHONS[name]]
)
def test_the_pins_have_wheels(platform, python, tmp_path, monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "15.0")
    target = ["--python-platform", platform, "--python-version", python, "--only-binary", ":all:"]
    files = [ROOT / "pyproject.toml", "-c", ROOT / "constraints.txt", "-o", tmp_path / "pins.txt"]
    run(UV, "pip", "compile", *target, *files)
    assert "numba==" in (tmp_path / "pins.txt").read_text()
