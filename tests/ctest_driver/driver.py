"""The driver with real CMake and CTest, on a project whose "arch list" says what goes wrong."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import harness
from matrix_runs import IN_SOURCE, failures_of, run_matrix, table_of

TOOLKITS = '[toolkits]\n12.4 = "cuda"\n'


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().rpartition(") ")[2][0] != "Z"


class Driver(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.folder /= "a projé"
        self.copy_project("scripted")
        self.write("cuda/bin/nvcc", "")
        self.junit = self.folder / "build-matrix" / "junit.xml"

    def matrix(self, archs, top="", tables=""):
        return self.write("matrix.toml", f"{top}\narchs = {json.dumps(archs)}\n{TOOLKITS}{tables}")

    def test_each_outcome_is_told_apart_and_stops_no_other_cell(self):
        cases = ["refused", "unbuildable", "failing", "untested", "skipped", "80;90"]
        result = run_matrix(self.matrix(cases))
        table = {archs: outcome for (_, archs), outcome in table_of(result.stdout).items()}
        self.assertEqual(list(table), cases)
        self.assertEqual(table["refused"], ("FAIL", "configure: arch-unsupported"))
        self.assertEqual(table["failing"], ("FAIL", "test: ptx-too-new"))
        self.assertEqual([table[c][0] for c in ("unbuildable", "untested")], ["BROKEN"] * 2)
        self.assertEqual(table["skipped"], ("skip", "0 passed, 1 skipped"))
        self.assertEqual(table["80;90"], ("pass", "1 passed, 1 skipped"))
        self.assertIn("no such header", result.stdout)
        self.assertIn("[6/6]", result.stderr)
        self.assertEqual(result.returncode, 1)
        expected = [["configure"], ["build"], ["cudacompat.coverage"], ["test"], [], []]
        self.assertEqual(list(failures_of(self.junit).values()), expected)

    def test_a_missing_toolkit_breaks_only_its_own_cells(self):
        table = table_of(run_matrix(self.matrix(["80"], tables='gone = "nowhere"')).stdout)
        self.assertEqual(table["12.4", "80"][0], "pass")
        self.assertRegex(" ".join(table["gone", "80"]), "BROKEN .*no compiler at .*nowhere")

    def test_every_axis_reaches_cmake_as_text(self):
        top = 'bits = [32, 64]\ncmake_args = ["-DEXTRA=$(x) y"]'
        launchers = '[launchers]\nhere = []\nqueue = ["srun", "--comment=a b;c"]'
        self.assertEqual(run_matrix(self.matrix([[80, "90a"]], top, launchers)).returncode, 0)
        seen = {file.read_text() for file in self.folder.glob("build-matrix/*/seen")}
        commands = ("", "srun|--comment=a b;c")
        self.assertEqual(seen, {f"80;90a {b} {c} $(x) y" for b in (32, 64) for c in commands})

    def test_an_expected_failure_must_come_and_for_its_reason(self):
        def outcome(archs, code):
            expected = f'[[expected_failures]]\narchs = "{archs}"\ncode = "{code}"'
            status = run_matrix(self.matrix([archs], tables=expected)).returncode
            return status, any(failures_of(self.junit).values())

        self.assertEqual(outcome("failing", "ptx-too-new"), (0, False))
        self.assertEqual(outcome("refused", "arch-unsupported"), (0, False))
        self.assertEqual(outcome("refused", "jit-only"), (1, True))
        self.assertEqual(outcome("unbuildable", "ptx-too-new"), (1, True))
        self.assertEqual(outcome("80", "ptx-too-new"), (1, True))

    def test_a_matrix_that_only_skips_is_no_pass(self):
        self.assertEqual(run_matrix(self.matrix(["skipped"])).returncode, 77)

    def test_cells_run_side_by_side(self):
        result = run_matrix(self.matrix(["meet1", "meet2"], "timeout = 60"), "--jobs", "2")
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_a_hanging_cell_is_ended_with_its_children(self):
        result = run_matrix(self.matrix(["hanging"], "timeout = 3"))
        self.assertIn("configure: did not finish within 3 s", result.stdout)
        self.assertFalse(is_running((self.folder / "pid").read_text().strip()))

    def test_an_interruption_leaves_no_process(self):
        command = [sys.executable, IN_SOURCE, self.matrix(["hanging"])]
        pid_file = self.folder / "pid"
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as driver:
            while driver.poll() is None and not (pid_file.exists() and pid_file.read_text()):
                time.sleep(0.05)
            driver.send_signal(signal.SIGTERM)
            self.assertEqual(driver.wait(30), 130)
        self.assertFalse(is_running(pid_file.read_text().strip()))

    def test_a_file_as_windows_saves_it(self):
        text = f'\ufeffarchs = "80;90"\n{TOOLKITS}'.replace("\n", "\r\n")
        listed = run_matrix(self.write("matrix.toml", text), "--list").stdout
        self.assertEqual(listed, "toolkit=12.4 archs=80;90\n")

    def test_a_bad_file_gets_one_error_and_runs_nothing(self):
        good = f'archs = ["80"]\n{TOOLKITS}'
        for text, cause in {
            f'arch = ["80"]\n{TOOLKITS}': "unknown key 'arch'; did you mean 'archs'?",
            f'{TOOLKITS}archs = ["80"]': "'archs' is inside [toolkits]",
            TOOLKITS: "no arch list",
            'archs = ["80"]': "no toolkit",
            'archs = ["80"': "Unclosed array",
            f"bits = [16]\n{good}": "'bits' takes 32 and 64, not 16",
            f"timeout = -1\n{good}": "'timeout' must be a number of seconds",
            f'project = "cuda"\n{good}': "has no CMakeLists.txt",
            f'{good}[launchers]\nx = "srun -N1"': "one string for each argument",
            f'{good}[[expected_failures]]\narchs = "90"\ncode = "no-gpu"': "matches no cell",
            f"archs = {list(range(1001))}\n{TOOLKITS}": "the limit is 1000",
        }.items():
            result = run_matrix(self.write("matrix.toml", text))
            self.assertEqual((result.returncode, result.stderr.count("\n")), (2, 1), result.stderr)
            self.assertIn("matrix.toml: ", result.stderr)
            self.assertIn(cause, result.stderr)
        self.assertFalse(self.junit.parent.exists())
