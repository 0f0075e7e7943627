"""Parts of one's own, histories and trees."""

import json
import pickle
import runpy
from pathlib import Path
from random import Random
from typing import Any
from xml.etree import ElementTree

import pytest

import tilewise

BOARD = "2 3 4/1 5 0/7 6 8"


def classic(**options: Any) -> tilewise.Report:
    return tilewise.solve(BOARD, method="genetic", preset="classic", seed=1, **options)


def test_the_example_plots_both_runs(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    names = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "crossover.py"))
    assert names["usual"].history != names["mine"].history
    texts = {text.strip() for text in ElementTree.parse("crossover.svg").getroot().itertext()}
    assert {"segment", "two-point"} <= texts


def test_the_built_in_fitness_written_in_python_gives_the_same_run() -> None:
    def placed(board: tilewise.Board) -> int:
        return sum(100 - 10 * tile for home, tile in enumerate(board.tiles, 1) if tile == home)

    assert classic(generations=8, fitness=placed).history == classic(generations=8).history


def test_operators_that_do_nothing_leave_copies_of_the_one_parent_chosen() -> None:
    history = classic(
        generations=3,
        elite=0,
        selection=lambda fitness, count, _: [fitness.index(min(fitness))] * count,
        crossover=lambda one, other, _: (other, one),
        mutation=lambda genome, _: None,
    ).history
    assert history is not None
    assert [row.diversity > 0 for row in history] == [True, False, False]
    assert history[-1].best_fitness == history[-1].mean_fitness < history[0].mean_fitness


def test_a_seed_repeats_a_run_with_parts_alone_or_in_a_batch() -> None:
    def flip(genome: list[int], random: Random) -> list[int]:
        return [bit ^ (random.random() < 0.05) for bit in genome]

    alone = classic(generations=20, mutation=flip).history
    options: Any = {"method": "genetic", "preset": "classic", "seed": 1, "generations": 20}
    batch = tilewise.solve_many([BOARD] * 2, mutation=flip, **options)
    assert [report.history for report in batch] == [alone] * 2
    assert alone != classic(generations=20).history


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"fitness": lambda _: -1}, ValueError, "0 or more"),
        ({"fitness": lambda _: None}, TypeError, "the fitness"),
        ({"fitness": lambda _: 1 / 0}, ZeroDivisionError, "division"),
        ({"selection": lambda *_: [0]}, ValueError, "gave 1 parents, not 140"),
        ({"selection": lambda _, count, __: [150] * count}, ValueError, "index 150"),
        ({"crossover": lambda one, other, _: (one[1:], other)}, ValueError, "140 bits"),
        ({"mutation": lambda genome, _: [2] * len(genome)}, ValueError, "0 or 1"),
        ({"mutation": lambda *_: None, "mutation_bits": 3}, ValueError, "mutation_bits"),
        ({"mutation": "flip"}, ValueError, "must be a function"),
    ],
)
def test_a_senseless_part_is_named(options: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        classic(**options)


def test_parts_need_the_classic_preset() -> None:
    with pytest.raises(ValueError, match="preset='classic'"):
        tilewise.solve(BOARD, method="genetic", fitness=len)


def test_a_report_carries_its_history_and_names_stay_text() -> None:
    report = pickle.loads(pickle.dumps(tilewise.solve(BOARD, method="genetic", seed=1)))
    assert [row.number for row in report.history] == list(range(report.generations))
    assert report.history[-1].best_length == report.length
    assert "Diversity" in report._repr_html_()
    chart = ElementTree.fromstring(tilewise.plot({"<b>&": report.history, "b": report.history}))
    assert "<b>&" in {text.strip() for text in chart.itertext()}
    assert tilewise.solve(BOARD).history is None


def test_a_tree_is_shown_or_written(tmp_path: Path) -> None:
    report = tilewise.solve(BOARD, method="ida", tree=tmp_path / "tree.jsonl")
    nodes = [json.loads(line) for line in (tmp_path / "tree.jsonl").read_text().splitlines()]
    assert sum(node["parent"] is not None for node in nodes) == report.generated
    tree: Any = tilewise.solve("1 2/0 3", method="bfs", tree=True).tree
    assert len(ElementTree.fromstring(tree._repr_svg_()).findall("{*}path")) == 1
    with pytest.raises(ValueError, match=r"\.svg, \.dot or \.jsonl"):
        tilewise.solve(BOARD, method="bfs", tree="tree.png")


def manhattan(board: tilewise.Board) -> int:
    return tilewise.estimate(board)


@pytest.mark.parametrize("divisor", [32, 7, 1e6])
def test_the_fractions_of_a_heuristic_are_kept(divisor: float) -> None:
    """Scaling an estimate changes no choice of these searches, if a weight scales it back."""

    def scaled(board: tilewise.Board) -> float:
        return manhattan(board) / divisor

    hard, easy = "8 6 7/2 5 4/3 0 1", "4 1 3/7 2 6/0 5 8"
    for board, method in [(hard, "greedy"), (easy, "hill-climbing")]:
        named = tilewise.solve(board, method=method)
        assert tilewise.solve(board, method=method, heuristic=scaled).moves == named.moves
    for method in ["astar", "ida"] if divisor == 32 else []:
        named = tilewise.solve("2 3 4/1 5 0/7 6 8", method=method)
        own = tilewise.solve(named.board, method=method, heuristic=scaled, weight=divisor)
        assert (own.moves, own.expanded) == (named.moves, named.expanded)


@pytest.mark.parametrize("method", ["astar", "ida"])
def test_a_fractional_heuristic_gives_proofs_and_shows_in_a_tree(method: str) -> None:
    options = {"method": method, "admissible": True, "tree": True}
    for board in tilewise.scramble("3x3", distance=12, count=5, seed=1):
        report = tilewise.solve(board, heuristic=lambda it: manhattan(it) * 0.9, **options)
        assert (report.length, report.optimal, report.depth <= 13) == (12, True, True)
        assert f"0+{manhattan(board) * 0.9:g}=" in str(report.tree)
