"""`solve` and `solve_many`, against published lengths and the command line."""

import json
import pickle
import re
import signal
import threading
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import tilewise
from published import HARD_5X5, KORF
from tilewise import Board
from waiting import eventually

SAMPLE = "2 3 4/1 5 0/7 6 8"

Program = Callable[..., list[str]]


def flags(options: dict[str, Any]) -> list[str]:
    names = {name: "--" + name.replace("_", "-") for name in options}
    return [names[n] if value is True else f"{names[n]}={value}" for n, value in options.items()]


def in_keywords(message: str) -> str:
    """A message of the command line, with its flags as Python writes them."""
    message = re.sub(r"--(goal|preset) (snail|blank-first|classic)", r"\1='\2'", message)
    return re.sub(r"--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), message)


def test_published_lengths() -> None:
    reports = tilewise.solve_many(KORF, goal="blank-first")
    assert [report.length for report in reports] == list(KORF.values())
    for report in reports:
        assert report.optimal
        assert report.board.replay(report.moves or "").tiles == tuple(range(16))


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (SAMPLE, {}),
        ("123456780", {}),
        ("123456870", {}),
        ("283104765", {"goal": "snail", "notation": "tile"}),
        (SAMPLE, {"method": "astar", "heuristic": "linear-conflict", "weight": 1.5}),
        (SAMPLE, {"method": "beam", "beam_width": 3, "notation": "numbers"}),
        (SAMPLE, {"method": "genetic", "seed": 5, "islands": 2, "without": "splicing,clearing"}),
        (SAMPLE, {"method": "genetic", "seed": 5, "preset": "classic", "generations": 2}),
    ],
)
def test_attributes_are_the_json_fields(
    program: Program, tmp_path: Path, board: str, options: dict[str, Any]
) -> None:
    file = tmp_path / "boards.txt"
    file.write_text(f"\n{board}\n")
    expected = json.loads(in_keywords(program("solve", str(file), "--json", *flags(options))[0]))
    (report,) = tilewise.solve_many(file, **options)
    fields = {name: value for name, value in vars(report).items() if value is not None}
    assert fields.keys() == expected.keys() | {"board", "notation"}
    for name in expected.keys() - {"seconds", "generated", "expanded"}:
        assert fields[name] == expected[name]
    assert pickle.loads(pickle.dumps(report)) == report


def test_every_flag_of_solve_is_an_option(program: Program) -> None:
    found = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", "\n".join(program("solve", "-h")), re.M)
    output = {"json", "show", "help"}
    names = {flag.replace("-", "_") for flag in found if flag.split("-")[0] not in output}
    own = {"admissible", "batch", "mutation", "progress"}
    assert names == tilewise.Options.__annotations__.keys() - own
    defaults: dict[str, Any] = dict.fromkeys(names)
    assert tilewise.solve(SAMPLE, **defaults).length == 19


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("1 2 3/4 5 6/7 7 0", {}),
        ("1 2 3 4 5 6 7 8 9 10 0 11", {}),
        (SAMPLE, {"goal": "spiral"}),
        (SAMPLE, {"goal": "1 2/3 0"}),
        (SAMPLE, {"size": "4x4"}),
        (SAMPLE, {"seed": 1}),
        (SAMPLE, {"threads": 0}),
        (SAMPLE, {"method": "greedy", "optimal": True}),
        (SAMPLE, {"method": "genetic", "elite": 3}),
    ],
)
def test_messages_are_those_of_the_command_line(
    program: Program, board: str, options: dict[str, Any]
) -> None:
    with pytest.raises(ValueError, match=r"\w+ \w+ ") as raised:
        tilewise.solve(board, **options)
    printed = in_keywords(program("solve", board, "--json", *flags(options))[0])
    assert str(raised.value) in (json.loads(printed)["reason"] if printed[0] == "{" else printed)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"timelimit": 1}, TypeError, "timelimit"),
        ({"threads": "two"}, TypeError, "threads"),
        ({"threads": -1}, ValueError, "-1 for threads"),
        ({"time_limit": "10"}, ValueError, "with its unit"),
        ({"time_limit": -1}, ValueError, "more than zero"),
        ({"time_limit": float("nan")}, ValueError, "more than zero"),
        ({"memory_limit": "512"}, ValueError, "with its unit"),
        ({"method": "fast"}, ValueError, "choose from auto"),
        ({"admissible": True}, ValueError, "only to a function"),
        ({"heuristic": len}, ValueError, "does not apply to the method auto"),
        ({"method": "ida", "heuristic": len, "optimal": True}, ValueError, "never overestimates"),
        ({"method": "ida", "heuristic": lambda _: -1}, ValueError, "0 or more"),
        ({"method": "ida", "heuristic": lambda _: None}, TypeError, "heuristic's estimate"),
    ],
)
def test_bad_options(options: dict[str, Any], kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=message):
        tilewise.solve(SAMPLE, **options)


@pytest.mark.parametrize("limit", [0.05, "50ms", timedelta(milliseconds=50)])
def test_a_time_limit_stops_a_search(limit: Any) -> None:
    report = tilewise.solve(HARD_5X5, goal="blank-first", method="ida", time_limit=limit)
    assert (report.status, report.moves, report.optimal) == ("stopped", None, False)
    assert report.reason == "the time limit was reached"
    assert report.code == "time-limit"


def test_effort_and_node_limit() -> None:
    less, more = (tilewise.solve(HARD_5X5, goal="blank-first", effort=f) for f in (0.001, 0.05))
    assert 20 * less.generated < more.generated
    report = tilewise.solve(HARD_5X5, goal="blank-first", method="astar", node_limit=500)
    assert (report.status, report.code) == ("stopped", "node-limit")
    assert 500 <= report.generated < 600


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"time_limit": 0}, "time_limit must"),
        ({"beam_width": 3}, "beam_width does not apply"),
        ({"effort": 2, "optimal": True}, "effort .* optimal"),
        ({"method": "genetic", "elite": 2}, "elite .* preset='classic'"),
        ({"method": "genetic", "population": 10**8, "memory_limit": "9MiB"}, "lower population"),
    ],
)
def test_errors_name_keywords_and_no_flags(options: dict[str, Any], named: str) -> None:
    with pytest.raises(ValueError, match=named) as raised:
        tilewise.solve(SAMPLE, **options)
    assert "--" not in str(raised.value)


def test_reasons_name_keywords_and_no_flags() -> None:
    report = tilewise.solve("1 2 3/4 5 6/8 7 0")
    assert report.code == "parity"
    assert str(report.reason).endswith("it can reach goal='snail'")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"time_limit": "2M"}, "write 2m for minutes"),
        ({"time_limit": "1 30s"}, "1m 30s"),
        ({"time_limit": "18446744073709551615s 1000ms"}, "too long"),
        ({"memory_limit": "1Gb"}, "write 1GB"),
        ({"memory_limit": 512}, "'512MiB'"),
        ({"checkpoint": "proof.json"}, "not proof.json"),
        ({"method": "bfs", "tree": "-"}, ".svg"),
    ],
)
def test_a_doubtful_spelling_is_refused(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path, options: dict[str, Any], advice: str
) -> None:
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=advice):
        tilewise.solve(SAMPLE, **options)
    assert not list(tmp_path.iterdir())
    assert tilewise.solve("1 2/0 3", time_limit="2m", memory_limit=1 << 20).moves == "r"


def test_a_batch_keeps_its_order() -> None:
    boards = tilewise.scramble(3, count=50, seed=2)
    expected = [tilewise.solve(board).moves for board in boards]
    forms: list[Any] = [boards, iter(boards), np.array(boards), "\n".join(map(str, boards))]
    for form in forms:
        assert [report.moves for report in tilewise.solve_many(form)] == expected
    assert tilewise.solve_many([]) == []


def test_a_batch_names_its_bad_board_before_any_search(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match=r"^boards\[1\]: tile 1 appears twice"):
        tilewise.solve_many([HARD_5X5, [1, 1, 2, 0]], goal="blank-first", optimal=True)
    with pytest.raises(ValueError, match=r"^line 2: tile 7 appears twice"):
        tilewise.solve_many(f"{SAMPLE}\n1 2 3/4 5 6/7 7 0")
    with pytest.raises(ValueError, match="only one"):
        tilewise.solve_many([SAMPLE, SAMPLE], method="astar", tree=tmp_path / "tree.svg")


def manhattan(board: Board) -> int:
    tiles = ((cell, tile - 1) for cell, tile in enumerate(board.tiles) if tile)
    return sum(abs(cell % 3 - home % 3) + abs(cell // 3 - home // 3) for cell, home in tiles)


@pytest.mark.parametrize("method", ["astar", "ida"])
def test_a_function_searches_like_the_heuristic_that_it_copies(method: str) -> None:
    built_in = tilewise.solve(SAMPLE, method=method)
    for own in tilewise.solve_many(
        [SAMPLE] * 2, method=method, heuristic=manhattan, admissible=True
    ):
        assert (own.moves, own.expanded, own.optimal) == (built_in.moves, built_in.expanded, True)
    assert not tilewise.solve(SAMPLE, method=method, heuristic=manhattan).optimal


def test_a_heuristic_may_raise_and_may_solve() -> None:
    calls = []

    def broken(board: Board) -> float:
        calls.append(board)
        return 1 / (10 - len(calls))

    with pytest.raises(ZeroDivisionError):
        tilewise.solve(HARD_5X5, goal="blank-first", method="ida", heuristic=broken)
    assert len(calls) == 10
    exact = tilewise.solve(
        SAMPLE, method="astar", heuristic=lambda b: tilewise.solve(b).length or 0
    )
    assert (exact.length, exact.expanded) == (19, 19)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "options", [{"optimal": True}, {"method": "ida"}, {"method": "ida", "heuristic": lambda _: 0}]
)
def test_ctrl_c_ends_a_search_and_keeps_the_answers(options: dict[str, Any]) -> None:
    # The timer's thread can run only if the search lets go of the GIL.
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt) as raised:
        tilewise.solve_many(["1023", HARD_5X5], goal="blank-first", time_limit=60, **options)
    timer.join()
    first, cut_short = vars(raised.value)["reports"]
    assert first.moves == "l"
    assert not cut_short.optimal
    assert cut_short.moves or cut_short.reason == "the search was interrupted"


def test_sigterm_can_be_made_to_act_as_ctrl_c(tmp_path: Path) -> None:
    proof = tmp_path / "proof"

    def terminate() -> None:
        eventually(lambda: proof.exists() and "\nbound " in proof.read_text())
        proof.unlink(missing_ok=True)
        signal.raise_signal(signal.SIGTERM)

    inherited = signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=terminate).start()
    with pytest.raises(KeyboardInterrupt):
        tilewise.solve(HARD_5X5, goal="blank-first", optimal=True, checkpoint=proof, time_limit=60)
    signal.signal(signal.SIGTERM, inherited)
    assert "\nbound " in proof.read_text()
