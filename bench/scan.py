#!/usr/bin/env python3
"""Measures how often `scan` reads a board rightly, on seeded images. It needs Pillow.

Each folder in --fonts is one family. Images are drawn into --images once, and then only read.
"""

import argparse
import json
import subprocess
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from PIL import Image, ImageChops, ImageFont, ImageOps, ImageStat
from scan_images import (
    Picture,
    Stock,
    colour,
    cut,
    jpeg,
    lay_out,
    no_puzzle,
    number_tiles,
    page,
    photo,
    scrambled,
    tile_size,
    with_scores,
)

PROGRAM = Path(__file__).parent.parent / "target/release/tilewise"
SMALL = [(3, 3), (4, 4), (5, 5), (4, 4), (3, 3), (5, 5), (4, 3), (3, 5), (5, 4)]
LARGE = [(6, 6), (7, 7), (6, 4), (5, 7)]

# Each set has its shapes, and a share of --count.
SETS = {
    "numbers": (SMALL, 1.0),
    "numbers-photo": (SMALL, 1.0),
    "numbers-large": (LARGE, 0.25),
    "numbers-12-megapixels": (SMALL, 0.03),
    "picture-original": (SMALL, 1.0),
    "picture-3x3-4x4": ([(3, 3), (4, 4)], 1.0),
    "picture-5x5": ([(5, 5)], 0.5),
    "picture-gapless": ([(3, 3), (4, 4)], 0.25),
    "picture-gapless-begun": ([(4, 4), (5, 5)], 0.2),
    "picture-beside-scores": ([(3, 3), (4, 4)], 0.1),
    "picture-original-photo": (SMALL, 0.25),
    "picture-original-grain-photo": (SMALL, 0.1),
    "picture-original-12-megapixels": (SMALL, 0.03),
    "no-puzzle": (SMALL, 1.0),
}

Record = dict[str, Any]


def has_digits(file: Path) -> bool:
    """Whether this is a font of text. Those of symbols have other shapes in the digits' places."""
    if file.suffix not in (".ttf", ".otf") or file.is_symlink():
        return False
    try:
        font = ImageFont.truetype(file, 40)
    except OSError:
        return False
    shapes = {bytes(font.getmask(digit)) for digit in "0123456789"}
    return len(shapes) == 10 and not any(it in file.name for it in ("D050000L", "Symbol"))


def alike(pieces: list[Picture]) -> list[list[int]]:
    """The pairs of homes whose pieces differ by under 3 shades of 255, root mean square."""
    small = [piece.resize((12, 12), Image.Resampling.BOX) for piece in pieces]
    pairs = ([a, b] for a in range(len(small)) for b in range(a))
    return [
        [a, b]
        for a, b in pairs
        if sum(ImageStat.Stat(ImageChops.difference(small[a], small[b])).rms) < 9
    ]


def draw(name: str, index: int, rng: Random, stock: Stock, stem: Path) -> Record:
    """Writes one image, and perhaps its original, and returns the truth about it."""
    columns, rows = SETS[name][0][index % len(SETS[name][0])]
    cells, base, style = columns * rows, colour(rng), rng.getrandbits(32)
    is_picture, is_photo = name.startswith("picture"), name.endswith(("photo", "megapixels"))
    blank = rng.choice([cells - 1, cells - 1, 0, rng.randrange(cells)]) if is_picture else cells - 1
    solved_rows = int("begun" in name)
    blank = cells - 1 if solved_rows else blank
    homes = scrambled(rng, columns, rows, blank, solved_rows)
    truth: Record = {"set": name, "columns": columns, "homes": homes, "blank": blank, "alike": []}
    if name == "no-puzzle":
        image, truth = no_puzzle(rng, stock, index), {"set": name}
    else:
        width, height = tile_size(rng, columns, rows)
        pieces: list[Picture | None]
        if is_picture:
            gap = 0 if "gapless" in name else rng.randint(1, max(3, height // 14))
            hidden, source = rng.choice([0, 0, gap]), stock.crop(rng)
            size = columns * (width + hidden) - hidden, rows * (height + hidden) - hidden
            whole = ImageOps.fit(source, size)
            truth["alike"] = alike(cut(whole, columns, rows, hidden))
            pieces = [*cut(whole, columns, rows, hidden)]
            pieces[blank] = None
        else:
            gap = rng.choice([0, 1, 2, 4, 6, 10])
            texts = [*map(str, range(1, cells)), rng.choice([""] * 15 + ["0"])]
            pieces = number_tiles(rng, stock, texts, columns)
        solved = lay_out(pieces, columns, gap, base, style)
        image = lay_out([pieces[home] for home in homes], columns, gap, base, style)
        if not is_photo or rng.random() < 0.4:
            image = page(rng, stock, image, base, rng.choice([None, solved]))
        if "scores" in name:
            image = with_scores(rng, stock, image)
        if "original" in name:
            original = rng.choice([whole, source, solved, page(rng, stock, solved, base, None)])
            ImageOps.scale(original, rng.uniform(0.5, 1)).save(
                f"{stem}.original.png", compress_level=1
            )
    if is_photo:
        image = photo(rng, stock, image, 4000 if "megapixels" in name else 1200, "grain" in name)
    file = stem.with_suffix(".jpg" if is_photo or rng.random() < 0.2 else ".png")
    if file.suffix == ".jpg":
        file.write_bytes(jpeg(rng, image))
    else:
        image.save(file, compress_level=1)
    return truth | {"file": file.name}


def is_right(truth: Record, answer: Record) -> bool:
    """Whether the board's pieces can all go home, or to the home of one that looks alike."""
    if "homes" not in truth or "board" not in answer:
        return "homes" not in truth and "board" not in answer
    homes, board = truth["homes"], answer["board"].replace("/", " ").split()
    if (len(board), len(answer["board"].split("/")[0].split())) != (len(homes), truth["columns"]):
        return False
    standard = [*map(str, range(1, len(homes))), "0"]
    goal = answer["goal"].replace("/", " ").split() if answer.get("goal") else standard
    if goal[truth["blank"]] != "0" or any(
        tile != goal[home] for tile, home in zip(board, homes, strict=True)
    ):
        return False
    # Pieces may share a number only if they look alike.
    twins = ([a, b] for a in range(len(goal)) for b in range(a) if goal[a] == goal[b])
    return all(pair in truth["alike"] for pair in twins)


def truths_of(name: str, args: argparse.Namespace) -> list[Record]:
    file = args.images / f"{name}.json"
    if not file.exists():
        folders = sorted(args.fonts.iterdir())
        families = [
            [it for it in sorted(folder.rglob("*")) if has_digits(it)] for folder in folders
        ]
        stock = Stock([it for it in families if it], sorted(args.photographs.iterdir()))
        indices = range(max(1, round(SETS[name][1] * args.count)))
        rng = Random(f"{args.seed} {name}")
        file.write_text(
            json.dumps([draw(name, it, rng, stock, args.images / f"{name}-{it}") for it in indices])
        )
    truths: list[Record] = json.loads(file.read_text())
    return truths


def scan(program: Path, image: Path) -> Record:
    """The program's answer, with the seconds that its whole process took."""
    original = image.with_suffix(".original.png")
    options = ["--original", str(original)] if original.exists() else []
    command = [str(program.resolve()), "scan", str(image), "--json", *options]
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=False).stdout
    answer: Record = json.loads(output)
    return answer | {"seconds": time.perf_counter() - start}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(SETS), help=", ".join(SETS))
    parser.add_argument("--fonts", type=Path, required=True)
    parser.add_argument("--photographs", type=Path, required=True)
    parser.add_argument("--images", type=Path, required=True)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--failures", action="store_true", help="name each image not read rightly")
    args = parser.parse_args()
    args.images.mkdir(parents=True, exist_ok=True)
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    print(f"{'set':31}images   right  and read  read wrongly  median ms  most ms")
    for name in args.sets:
        truths = truths_of(name, args)
        answers = [scan(args.program, args.images / it["file"]) for it in truths]
        for truth, answer in zip(truths, answers, strict=True):
            right, read = is_right(truth, answer), answer["status"] == "read"
            for tally in tallies[name], tallies["all"]:
                tally.update(images=1, right=right, read=right and read, wrong=read and not right)
            if args.failures and not (right and (read or "homes" not in truth)):
                print(
                    " ",
                    truth["file"],
                    answer["status"],
                    "right" if right else "wrong",
                    answer.get("doubts", ""),
                )
        tally, times = tallies[name], [1000 * it["seconds"] for it in answers]
        right_share, read_share = (tally[it] / tally["images"] for it in ("right", "read"))
        print(
            f"{name:31}{tally['images']:6}{right_share:8.1%}{read_share:10.1%}{tally['wrong']:14}"
            f"{median(times):11.0f}{max(times):9.0f}",
            flush=True,
        )
    print(f"read wrongly: {tallies['all']['wrong']} of {tallies['all']['images']}")


if __name__ == "__main__":
    main()
