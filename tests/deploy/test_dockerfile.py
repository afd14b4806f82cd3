"""What can be told without a build. `installed/test_image.py` builds the image and runs it."""

from tests.deploy.tools import ROOT, find, run


def test_hadolint_has_nothing_to_say():
    assert run(find("hadolint"), "--failure-threshold", "style", ROOT / "Dockerfile") == ""
