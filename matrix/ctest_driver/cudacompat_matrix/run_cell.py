"""Configures, builds and tests one cell."""

import dataclasses
import time
from pathlib import Path
from xml.etree.ElementTree import ParseError

from .junit import read_ctest_junit
from .plan import Cell, Plan
from .processes import CommandRunner
from .results import Case, CellResult

CTEST_JUNIT = "ctest-junit.xml"
COMPILER_IS_BROKEN = "is not able to compile a simple test program"


def run_cell(plan: Plan, cell: Cell, runner: CommandRunner, build_jobs: int) -> CellResult:
    result = CellResult(cell, plan.expected_codes(cell))
    try:
        _run_steps(plan, runner, _commands(plan, cell, build_jobs), result)
    except (OSError, ParseError) as error:
        result.steps.append(Case("run", 0, failure=str(error)))
    return result


def _run_steps(
    plan: Plan, runner: CommandRunner, commands: dict[str, list[str]], result: CellResult
) -> None:
    if not result.cell.toolkit.compiler.is_file():
        raise FileNotFoundError(f"there is no compiler at {result.cell.toolkit.compiler}")
    folder = plan.folder_of(result.cell)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CTEST_JUNIT).unlink(missing_ok=True)
    for name, command in commands.items():
        result.steps.append(_run_step(name, command, folder, runner, plan.timeout))
        if result.failed_step:
            break
    if result.failed_step and COMPILER_IS_BROKEN in result.failed_step.output:
        result.steps[-1] = _with_cause(result.failed_step, plan, result.cell, runner)
    if not result.failed_step or (folder / CTEST_JUNIT).exists():
        result.tests = read_ctest_junit(folder / CTEST_JUNIT)


def _run_step(
    name: str, command: list[str], folder: Path, runner: CommandRunner, time_limit: float
) -> Case:
    log = folder / f"{name}.log"
    start = time.monotonic()
    failure = runner.run(command, log, time_limit)
    output = log.read_text(encoding="utf-8", errors="replace") if failure else ""
    return Case(name, time.monotonic() - start, output, failure, log=log)


def _with_cause(step: Case, plan: Plan, cell: Cell, runner: CommandRunner) -> Case:
    """CMake gives up inside project(), before cudacompat_check() can say that the list is why."""
    command = ["cudacompat", "check", "--gpu=all", f"--archs={cell.archs}"]
    command.append(f"--nvcc={cell.toolkit.compiler}")
    answer = _run_step("check", command, plan.folder_of(cell), runner, plan.timeout).output
    if "[arch-unsupported]" not in answer:
        return step
    return dataclasses.replace(step, output=step.output + answer)


def _commands(plan: Plan, cell: Cell, build_jobs: int) -> dict[str, list[str]]:
    folder = str(plan.folder_of(cell))
    test_options = ["-L", "cudacompat", "--no-tests=error", "--output-on-failure"]
    # CTest keeps only the start of a passing or skipped test's output unless told otherwise.
    test_options += ["--test-output-size-passed", "65536", "--output-junit", CTEST_JUNIT]
    return {
        "configure": ["cmake", "-S", str(plan.project), "-B", folder, *_settings(plan, cell)],
        "build": ["cmake", "--build", folder, "--config", plan.config, f"-j{build_jobs}"],
        "test": ["ctest", "--test-dir", folder, "-C", plan.config, *test_options],
    }


def _settings(plan: Plan, cell: Cell) -> list[str]:
    """The cell's own come last, so that they win."""
    settings = [f"-DCMAKE_BUILD_TYPE={plan.config}", *plan.cmake_args, *cell.toolkit.cmake_args]
    settings.append(f"-DCMAKE_CUDA_COMPILER={cell.toolkit.compiler.as_posix()}")
    settings.append(f"-DCMAKE_CUDA_ARCHITECTURES={cell.archs}")
    # A project that sets a list of its own would otherwise pass without building the cell's.
    settings.append(f"-DCUDACOMPAT_REQUIRED_LIST={cell.archs}")
    if cell.bits is not None:
        settings.append(f"-DCUDACOMPAT_BITS={cell.bits}")
    if cell.launcher is not None:
        arguments = (argument.replace(";", "\\;") for argument in cell.launcher.command)
        settings.append(f"-DCUDACOMPAT_LAUNCHER={';'.join(arguments)}")
    return settings
