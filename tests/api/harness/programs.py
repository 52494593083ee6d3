"""Programs that scripts/test can install only on some machines."""

import os
import shutil

import pytest


def require(name):
    """The program's path. Without it the test is skipped, unless this is CI."""
    path = shutil.which(name)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{name} is not on the PATH; scripts/test installs it, on Debian and with micromamba")
    return path
