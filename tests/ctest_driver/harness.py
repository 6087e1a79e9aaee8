"""What the driver's tests share. CTest says where the build is through the environment."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CUDACOMPAT_TEST_BUILD", SOURCE / "build"))
PREFIX = BUILD / "tests" / "prefix"
TOOLKITS = Path(os.environ.get("CUDACOMPAT_TEST_TOOLKITS", BUILD / "toolkits"))


def toolkit(version):
    """The root of one CUDA version. Without it the test is skipped, but in CI it fails."""
    if not (TOOLKITS / version / "bin" / "nvcc").exists():
        outcome = AssertionError if os.environ.get("CI") else unittest.SkipTest
        raise outcome(f"missing package: CUDA toolkit {version}")
    return TOOLKITS / version


def run(*command):
    """Also prints the command and its output, which CTest shows if the test fails."""
    words = [str(word) for word in command]
    result = subprocess.run(words, input="", capture_output=True, encoding="utf-8", timeout=900)
    print(f"$ {' '.join(words)}\n{result.stdout}{result.stderr}[status {result.returncode}]")
    return result


class TestCase(unittest.TestCase):
    """Gives each test an empty folder, `self.folder`."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cudacompat-test-"))
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)

    def copy_project(self, name):
        shutil.copytree(Path(__file__).parent / "projects" / name, self.folder, dirs_exist_ok=True)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path
