"""The installed driver on three real toolkits, for an H100 on driver 550."""

import harness
from matrix_runs import failures_of, run_matrix, table_of

MATRIX = """
archs = ["70;80", "70-real;90", "80;100"]
cmake_args = ["-DCUDACOMPAT_GPUS=H100", "-DCUDACOMPAT_DRIVER=550"]
[toolkits]
"""
EXPECTED = {
    ("12.4", "70;80"): "pass",  # by JIT
    ("12.4", "70-real;90"): "pass",
    ("12.4", "80;100"): "configure: arch-unsupported",  # 100 came with 12.8
    ("12.9", "70;80"): "configure: ptx-too-new",
    ("12.9", "70-real;90"): "pass",  # by minor-version compatibility
    ("12.9", "80;100"): "configure: ptx-too-new",
    ("13.2", "70;80"): "configure: arch-unsupported",  # 70 went with 13.0
    ("13.2", "70-real;90"): "configure: arch-unsupported",
    ("13.2", "80;100"): "configure: driver-too-old",
}


class RealToolkits(harness.TestCase):
    def test_the_right_cells_fail_for_the_right_reasons(self):
        paths = [f"'{v}' = '{harness.toolkit(v)}'" for v in ("12.4", "12.9", "13.2")]
        self.copy_project("real")
        file = self.write("matrix.toml", MATRIX + "\n".join(paths))
        result = run_matrix(file, driver=harness.PREFIX / "bin" / "cudacompat-matrix")
        table = table_of(result.stdout)
        outcomes = {
            cell: why if status == "FAIL" else status for cell, (status, why) in table.items()
        }
        self.assertEqual(outcomes, EXPECTED, result.stdout)
        self.assertEqual(result.returncode, 1)
        failed = failures_of(self.folder / "build-matrix" / "junit.xml").values()
        self.assertEqual(
            [bool(cases) for cases in failed], [why != "pass" for why in EXPECTED.values()]
        )
