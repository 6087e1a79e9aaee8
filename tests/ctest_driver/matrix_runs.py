"""Runs cudacompat-matrix and reads its table and its JUnit file."""

import re
import sys
from xml.etree import ElementTree

import harness

IN_SOURCE = harness.SOURCE / "matrix" / "ctest_driver" / "cudacompat-matrix"


def run_matrix(file, *options, driver=IN_SOURCE):
    return harness.run(sys.executable, driver, file, *options)


def table_of(output):
    """From each cell's coordinates to its result and the reason."""
    table = re.search(r"^toolkit  .*?\n(.*?)\n\n", output, re.DOTALL | re.MULTILINE)[1]
    rows = [re.split(r"  +", line) for line in table.splitlines()]
    return {tuple(row[:-2]): tuple(row[-2:]) for row in rows}


def failures_of(junit):
    """From each suite's name to the names of its failed cases."""
    return {
        suite.get("name"): [case.get("name") for case in suite.findall("testcase[failure]")]
        for suite in ElementTree.parse(junit).getroot()
    }
