"""Mutation testing: makes one small change at a time, and asks whether a test fails.

    make mutants MUTANTS=100

The changes are cosmic-ray's. They are made in a copy of the project, in a seeded random order.
"""

import ast
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names
from coverage import CoverageData

TESTS = ["tests/games", "tests/visit", "tests/cli", "tests/app", "tests/records", "tests/released"]
TESTS += ["tests/hardware/test_cabinet_options.py"]
NOT_RULES = ("explainer", "picker")  # the ends of the names of files and classes
SLOW_IMPORTS = ("babel.messages.pofile", "gpiozero", "hypothesis.stateful", "pygame")
CPU_SECONDS, MEMORY_BYTES = 30, 4 * 10**9  # a test that needs more is in an endless loop
PYTEST = ["-q", "-p", "no:cacheprovider", "-p", "no:xdist", "--tb=no"]


def left_out(source: str) -> Iterator[ast.AST]:
    """Type annotations, pickers and explainers."""
    for node in ast.walk(ast.parse(source)):
        yield from filter(None, (getattr(node, name, None) for name in ("annotation", "returns")))
        if isinstance(node, ast.ClassDef) and node.name.lower().endswith(NOT_RULES):
            yield node


def mutants(path: Path) -> Iterator[tuple[float, Path, int, str, int]]:
    """One for each place in the file: its rank in the sample, its line, and how to make it."""
    source = path.read_text("utf-8")
    spans = [((n.lineno, n.col_offset), (n.end_lineno, n.end_col_offset)) for n in left_out(source)]
    nodes, places = list(ast_nodes(get_ast(source))), defaultdict(list)
    for name in sorted(operator_names()):
        if get_operator(name).arguments() or name.endswith(("_Is_Eq", "_IsNot_NotEq", "NoOp")):
            continue  # these need settings, or change nothing
        operator = get_operator(name)()
        spots = [spot for node in nodes for spot in operator.mutation_positions(node)]
        for occurrence, (start, end) in enumerate(spots):
            if not any(first <= start < last for first, last in spans):
                places[start, end].append((name, occurrence))
    for ((line, column), end), ways in places.items():
        # Seeded by the line's text, so that an edit elsewhere leaves the sample as it was.
        random = Random(f"{path} {source.splitlines()[line - 1]} {column} {end[1]}")
        yield random.random(), path, line, *random.choice(ways)


def test_names(contexts: set[str]) -> set[str]:
    return {context.rpartition("|")[0] for context in contexts} - {""}


def tests_to_run(covered: CoverageData, path: Path, line: int) -> list[str]:
    """Those that reach the line or, for a line that runs at import, its file."""
    by_line = covered.contexts_by_lineno(str(path.resolve()))
    statements = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.stmt))
    start = max(n.lineno for n in statements if n.lineno <= line)
    tests = {test for number in range(start, line + 1) for test in by_line.get(number, ())}
    if "" in tests:
        tests = {test for tests in by_line.values() for test in tests}
    if tests == {""}:  # a file of plain data, such as a dataclass
        tests = covered.measured_contexts()
    names = sorted(test_names(tests))
    return Random(0).sample(names, len(names))  # similar tests fail together, so mix them


class CpuLimit:
    """A pytest plugin. The timer's signal ends the process."""

    def pytest_runtest_setup(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)

    pytest_sessionstart = pytest_runtest_setup


def is_caught(tests: list[str]) -> bool:
    if not tests:
        return False
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    os._exit(pytest.main([*PYTEST, "-x", *tests], plugins=[CpuLimit()]))


def main(how_many: int) -> None:
    cover = ["--cov=kiosk/visit", "--cov=kiosk/games", "--cov-context=test", "--cov-report="]
    subprocess.run([sys.executable, "-m", "pytest", *PYTEST, *cover, *TESTS], check=True)
    (covered := CoverageData()).read()
    for module in SLOW_IMPORTS:
        import_module(module)
    sys.dont_write_bytecode = True  # a compiled mutant could be taken for the next one
    if is_caught(sorted(test_names(covered.measured_contexts()))):
        sys.exit("The tests fail with no mutant.")
    files = [*Path("kiosk/visit").rglob("*.py"), *Path("kiosk/games").glob("*.py")]
    every = sorted(m for path in files if not path.stem.endswith(NOT_RULES) for m in mutants(path))
    caught = 0
    for number, (_, path, line, name, occurrence) in enumerate(every[:how_many], 1):
        source, tests = path.read_text("utf-8"), tests_to_run(covered, path, line)
        mutant = mutate_code(source, get_operator(name)(), occurrence)
        original = path.rename(path.with_suffix(".original"))
        path.write_text(mutant, "utf-8")
        if is_caught(tests):
            caught += 1
        else:
            print(f"Survived: {path}:{line}: {mutant.splitlines()[line - 1].strip()}")
        original.replace(path)
        print(f"{caught} of {number} caught, from {len(every)} places", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(".", copy, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
        os.chdir(copy)
        main(int(sys.argv[1]))
