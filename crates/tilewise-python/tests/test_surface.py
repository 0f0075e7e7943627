"""The package's public surface, against its record.

Users' programs rely on every line of `surface.txt`: add lines for what is new, and change one only
with an upgrade step in the changelog.
"""

import dataclasses
import inspect
import json
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import tilewise
import tilewise.cluster


def parameters(name: str, function: object) -> Iterator[str]:
    assert callable(function)
    yield f"{name}()"
    given = [
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ]
    for place, each in enumerate(given):
        kind = f"{place}: " if each.kind is each.POSITIONAL_OR_KEYWORD else ""
        yield f"{name}({kind}{each.replace(annotation=each.empty)})"


def describe(name: str, item: object) -> Iterator[str]:
    if not isinstance(item, type):
        yield from parameters(name, item)
    elif dataclasses.is_dataclass(item) or issubclass(item, dict):
        yield from (f"{name}.{field}" for field in item.__annotations__ if field[0] != "_")
    else:
        yield from parameters(name, item)
        for member, value in vars(item).items():
            if member[0] != "_" and callable(value):
                yield from parameters(f"{name}.{member}", value)
            elif member[0] != "_":
                yield f"{name}.{member}"


def test_the_names_and_parameters_are_the_recorded_ones() -> None:
    found: set[str] = set()
    for module in (tilewise, tilewise.cluster):
        public = {name for name in vars(module) if name[0] != "_"} - {"cluster"}
        assert public == set(module.__all__)
        for name in public:
            found.update(describe(f"{module.__name__}.{name}", getattr(module, name)))
    recorded = set(Path(__file__).with_name("surface.txt").read_text().splitlines())
    assert recorded <= found, "these are gone:\n" + "\n".join(sorted(recorded - found))
    assert recorded == found, "add these to surface.txt:\n" + "\n".join(sorted(found - recorded))


PROOF = "goal size read metric tile_costs notation time_limit node_limit memory_limit threads"


@pytest.mark.parametrize(
    ("function", "arguments", "more"),
    [
        (tilewise.analyse, ["1 2/0 3"], ""),
        (tilewise.shorten, ["1 2/0 3", "r"], "effort"),
        (tilewise.Coach, ["1 2/0 3"], "effort"),
        (tilewise.compare, [["1 2/0 3"]], "effort move_order goal_test ties"),
        (tilewise.estimate, ["1 2/0 3"], ""),
        (tilewise.distances, [["1 2/0 3"]], ""),
        (tilewise.best_moves, [["1 2/0 3"]], ""),
    ],
)
def test_functions_keep_their_options(function: Any, arguments: list[Any], more: str) -> None:
    function(*arguments, **dict.fromkeys(f"{PROOF} no_vectors {more}".split()))
    with pytest.raises(TypeError, match="weight"):
        function(*arguments, weight=2)


def test_values_keep_their_protocols() -> None:
    pieces = tilewise.Arrangement("A =/B 0")
    assert {pieces} == {pickle.loads(pickle.dumps(pieces))}
    assert str(pieces) == "A =/B 0"
    report = tilewise.solve("867254301", method="genetic", seed=1)
    history = report.history
    assert isinstance(history, tilewise.History)
    assert [history[-1]] == history[-1:] == [list(history)[len(history) - 1]]
    assert dataclasses.replace(report, line=1).history == history
    assert json.dumps(dataclasses.asdict(report) | {"board": None})


def test_compare_passes_on_the_choices_of_the_textbooks() -> None:
    choices: Any = {"move_order": "udlr", "goal_test": "generated", "ties": "oldest"}
    (row,) = tilewise.compare(["867254301"], "astar", **choices)
    assert row.expanded == tilewise.solve("867254301", method="astar", **choices).expanded
    assert row.expanded != tilewise.solve("867254301", method="astar").expanded
