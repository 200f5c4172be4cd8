import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def node():
    """Runs Node.js in this folder, and gives its output."""
    if not shutil.which("node"):
        reason = "NO NODE.JS, SO THE SCRIPTS' LOGIC WAS NOT TESTED. Install Node.js."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)

    def run(*arguments, stdin=""):
        done = subprocess.run(
            ["node", *arguments],
            input=stdin,
            cwd=Path(__file__).parent,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
