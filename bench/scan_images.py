"""Draws the seeded images of scan.py: puzzles on a page, photos of them, and other things."""

import colorsys
import io
import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

Colour = tuple[int, int, int]
Picture = Image.Image


@dataclass
class Stock:
    """The font files of each family, and the photographs."""

    families: list[list[Path]]
    photographs: list[Path]

    def font(self, rng: Random) -> Path:
        return rng.choice(rng.choice(self.families))

    def crop(self, rng: Random) -> Picture:
        """Most of a photograph."""
        whole = Image.open(rng.choice(self.photographs)).convert("RGB")
        width, height = (int(side * rng.uniform(0.75, 1)) for side in whole.size)
        left, top = rng.randint(0, whole.width - width), rng.randint(0, whole.height - height)
        return whole.crop((left, top, left + width, top + height))


def colour(rng: Random, light: float | None = None) -> Colour:
    light = rng.uniform(0.08, 0.97) if light is None else light
    red, green, blue = colorsys.hls_to_rgb(
        rng.random(), light, rng.choice([0, 1, 1]) * rng.random()
    )
    return int(255 * red), int(255 * green), int(255 * blue)


def brightness(of: Colour) -> float:
    return 0.3 * of[0] + 0.59 * of[1] + 0.11 * of[2]


def legible(rng: Random, on: Colour, least: float = 70) -> Colour:
    while True:
        ink = rng.choice([(0, 0, 0), (255, 255, 255), colour(rng)])
        if abs(brightness(ink) - brightness(on)) >= least:
            return ink


def shaded(of: Colour, by: int) -> Colour:
    red, green, blue = (max(0, min(255, it + by)) for it in of)
    return red, green, blue


def noise(rng: Random, knots: tuple[int, int], size: tuple[int, int], depth: int) -> Picture:
    """Grey value noise from 255 - depth to 255."""
    small = Image.frombytes("L", knots, rng.randbytes(knots[0] * knots[1]))
    small = small.point([255 - depth * it // 255 for it in range(256)])
    return small.resize(size, Image.Resampling.BILINEAR).convert("RGB")


def scrambled(rng: Random, columns: int, rows: int, blank_home: int, solved_rows: int) -> list[int]:
    """The home of each cell's piece, after a random walk of the blank."""
    homes, blank = list(range(columns * rows)), blank_home
    for _ in range(rng.choice([200, 2000, 2001])):
        x, y = blank % columns, blank // columns
        x, y = rng.choice([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
        if 0 <= x < columns and solved_rows <= y < rows:
            cell = y * columns + x
            homes[blank], homes[cell], blank = homes[cell], homes[blank], cell
    return homes


def tile_size(rng: Random, columns: int, rows: int) -> tuple[int, int]:
    side = rng.randint(270, 680) // max(columns, rows)
    return int(side * rng.choice([1, 1, 1, rng.uniform(0.8, 1.4)])), side


def lay_out(
    tiles: list[Picture | None], columns: int, gap: int, base: Colour, seed: int
) -> Picture:
    """The tiles on their base. The seed chooses the frame, the corners and the blank's shade."""
    rng = Random(seed)
    width, height = next(tile for tile in tiles if tile).size
    frame, rows = rng.choice([0, gap, gap, gap + rng.randint(2, 20)]), len(tiles) // columns
    size = columns * (width + gap) - gap + 2 * frame, rows * (height + gap) - gap + 2 * frame
    board = Image.new("RGB", size, base)
    mask = Image.new("L", (2 * width, 2 * height))
    radius = rng.choice([0, rng.uniform(0.05, 0.3)]) * height
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 2 * width, 2 * height), radius, 255)
    empty = Image.new("RGB", (width, height), shaded(base, rng.choice([0, 0, 0, -25, 25])))
    for cell, tile in enumerate(tiles):
        at = frame + cell % columns * (width + gap), frame + cell // columns * (height + gap)
        board.paste(tile or empty, at, mask.reduce(2))
    return board


def number_tiles(rng: Random, stock: Stock, texts: list[str], columns: int) -> list[Picture | None]:
    width, height = tile_size(rng, columns, len(texts) // columns)
    in_corner = rng.random() < 0.12
    share = rng.uniform(0.2, 0.3) if in_corner else rng.uniform(0.3, 0.68)
    font = ImageFont.truetype(stock.font(rng), max(14, int(share * min(width, height))))
    while max(font.getlength(text) for text in texts) > 0.85 * width:
        font = font.font_variant(size=font.size - 1)
    faces = [colour(rng) for _ in range(rng.choice([1, 1, 1, 2, 4, len(texts)]))]
    inks = [legible(rng, face) for face in faces]
    edge, effect = (
        rng.choice(["", "", "border", "bevel"]),
        rng.choice(["", "", "", "", "line", "shadow"]),
    )
    is_wood, rim = rng.random() < 0.15, rng.randint(1, max(2, height // 16))
    tiles: list[Picture | None] = []
    for text in texts:
        face, ink = rng.choice(list(zip(faces, inks, strict=True)))
        tile = Image.new("RGB", (width, height), face)
        if is_wood:
            tile = ImageChops.multiply(tile, noise(rng, (30, 3), tile.size, 45))
        pen, right, bottom = ImageDraw.Draw(tile), width - 1, height - 1
        if edge == "border":
            pen.rectangle((0, 0, right, bottom), outline=shaded(face, -70), width=rim)
        elif edge == "bevel":
            pen.line([(0, bottom), (0, 0), (right, 0)], shaded(face, 50), 2 * rim)
            pen.line([(0, bottom), (right, bottom), (right, 0)], shaded(face, -60), 2 * rim)
        x, y = (0.12 * width, 0.08 * height) if in_corner else (width / 2, height / 2)
        anchor, offset = "la" if in_corner else "mm", max(1, int(font.size) // 22)
        other = shaded(face, -90 if brightness(ink) > brightness(face) else 60)
        if effect == "shadow":
            pen.text((x + offset, y + offset), text, other, font, anchor)
        stroke = offset * (effect == "line")
        pen.text((x, y), text, ink, font, anchor, stroke_width=stroke, stroke_fill=other)
        tiles.append(tile if text else None)
    return tiles


def cut(picture: Picture, columns: int, rows: int, hidden: int) -> list[Picture]:
    """The pieces, with `hidden` pixels of the picture lost between each two."""
    width, height = (picture.width + hidden) // columns, (picture.height + hidden) // rows
    corners = ((cell % columns * width, cell // columns * height) for cell in range(columns * rows))
    return [picture.crop((x, y, x + width - hidden, y + height - hidden)) for x, y in corners]


def page(
    rng: Random, stock: Stock, board: Picture, base: Colour, preview: Picture | None
) -> Picture:
    """The board with a title, a clock, buttons and bars round it, or now and then by itself."""
    if rng.random() < 0.12:
        return board
    paper = rng.choice([base, colour(rng), (255, 255, 255), colour(rng, 0.1)])
    left, right = (rng.randint(10, rng.choice([40, 450])) for _ in range(2))
    top, bottom = rng.randint(90, 260), rng.randint(70, 240)
    size = left + board.width + right, top + board.height + bottom
    image = Image.new("RGB", size, paper)
    if rng.random() < 0.1:
        image = ImageOps.fit(stock.crop(rng), size)
    pen, ink = ImageDraw.Draw(image), legible(rng, paper)
    font = ImageFont.truetype(stock.font(rng), rng.randint(15, 32))
    small = font.font_variant(size=14)
    if rng.random() < 0.6:
        pen.rectangle((0, 0, size[0], 26), (222, 225, 230))
        pen.text(
            (8, 4), f"9:41    example.org/games/15-puzzle    {rng.randint(5, 99)}%", "black", small
        )
    title = rng.choice(["15 Puzzle", "Slide 4 x 4", "Level 12", "Sliding tiles"])
    pen.text((left + board.width / 2, top - 48), title, ink, font, "ms")
    pen.text((left, top - 12), f"Moves: {rng.randint(0, 60)}", ink, font, "ls")
    clock = f"{rng.randint(0, 12):02}:{rng.randint(0, 59):02}"
    pen.text((left + board.width, top - 12), clock, ink, font, "rs")
    labels = rng.sample(["New", "Undo", "Hint", "3", "4", "5", "Solve"], rng.randint(1, 4))
    face, step, y = colour(rng), board.width / len(labels), top + board.height + rng.randint(12, 28)
    for at, label in enumerate(labels):
        pen.rounded_rectangle(
            (left + at * step + 4, y, left + (at + 1) * step - 4, y + 38), 6, face
        )
        pen.text((left + (at + 0.5) * step, y + 19), label, legible(rng, face), font, "mm")
    if preview and right > 130:
        side = min(right - 30, board.width // 3)
        image.paste(ImageOps.contain(preview, (side, side)), (left + board.width + 15, top))
    image.paste(board, (left, top))
    if rng.random() < 0.3:
        scale = rng.uniform(0.7, 1.6)
        image = image.resize((int(scale * size[0]), int(scale * size[1])), Image.Resampling.BICUBIC)
    return image


def with_scores(rng: Random, stock: Stock, image: Picture) -> Picture:
    """A ranking beside it, whose numbers stand in rows and columns too."""
    wide = ImageOps.expand(image, (190, 0, 0, 0), "white")
    font = ImageFont.truetype(stock.font(rng), 16)
    lines = (f"{rank}. Player  {rng.randint(10, 48)}" for rank in range(1, 11))
    ImageDraw.Draw(wide).text((15, 15), "\n".join(lines), "black", font, spacing=14)
    return wide


def photo(rng: Random, stock: Stock, flat: Picture, width: int, has_grain: bool) -> Picture:
    """It lies turned and slanted on some ground, in uneven light, and is blurred and noisy."""
    size = width, width * 3 // 4
    turn = math.radians(rng.uniform(-20, 20))
    scale = math.hypot(*flat.size) / size[1] * rng.uniform(0.95, 1.3)
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    tilt_x, tilt_y = (rng.uniform(-0.3, 0.3) / size[1] for _ in range(2))
    # The homography from the photo to the flat image is built about the centres of both.
    rows = [[cos, -sin], [sin, cos], [tilt_x, tilt_y]]
    matrix = [[a, b, (at == 2) - (a * size[0] + b * size[1]) / 2] for at, (a, b) in enumerate(rows)]
    for row, side in zip(matrix, flat.size, strict=False):
        row[:] = [own + side / 2 * last for own, last in zip(row, matrix[2], strict=True)]
    terms = [it / matrix[2][2] for row in matrix for it in row][:8]
    warped = flat.convert("RGBA").transform(
        size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR
    )
    ground = (
        stock.crop(rng).resize(size) if rng.random() < 0.5 else Image.new("RGB", size, colour(rng))
    )
    if has_grain:
        ground = ImageChops.multiply(
            Image.new("RGB", size, colour(rng)), noise(rng, (6, 140), size, 70)
        )
    ground.paste(warped, (0, 0), warped)
    image = ImageChops.multiply(ground, noise(rng, (3, 2), size, rng.randint(40, 130)))
    image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 1.8) * width / 1200))
    return ImageChops.multiply(image, noise(rng, size, size, rng.randint(4, 24)))


def jpeg(rng: Random, image: Picture) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=rng.randint(50, 92))
    return file.getvalue()


def no_puzzle(rng: Random, stock: Stock, kind: int) -> Picture:
    """A photograph, text, a chessboard, a gallery, icons, or a table of other numbers."""
    base, gap, seed = colour(rng), rng.randint(2, 12), rng.getrandbits(32)
    columns = rng.randint(3, 5)
    cells, size = columns * columns, tile_size(rng, columns, columns)
    tiles: list[Picture | None]
    kind %= 10
    if kind == 0:
        return stock.crop(rng)
    if kind == 1:
        image, font = Image.new("RGB", (800, 900), "white"), ImageFont.truetype(stock.font(rng), 20)
        words = ["the", "puzzle", "of", "moves", "is", "solved", "in", *map(str, range(16))]
        lines = (" ".join(rng.choices(words, k=16)) for _ in range(30))
        ImageDraw.Draw(image).text((30, 30), "\n".join(lines), "black", font)
        return image
    if kind == 2:
        squares = [Image.new("RGB", (60, 60), colour(rng, light)) for light in (0.85, 0.4)]
        tiles = [squares[(cell + cell // 8) % 2].copy() for cell in range(64)]
        for tile in filter(None, rng.sample(tiles, 24)):
            ImageDraw.Draw(tile).ellipse((10, 10, 50, 50), rng.choice(["white", "black"]), "gray")
        columns, gap = 8, 0
    elif kind == 3:
        tiles = [ImageOps.fit(stock.crop(rng), size) for _ in range(cells)]
        tiles[-1] = rng.choice([None, tiles[-1]])
    elif kind == 4:
        tiles = number_tiles(
            rng, stock, [*rng.sample("ACEFHKMNPRUVWXYacdefhkmn#%?+", cells - 1), ""], columns
        )
    else:
        days = [""] * rng.randrange(7) + [str(day + 1) for day in range(rng.choice([28, 30, 31]))]
        columns, texts = [
            (7, days + [""] * (-len(days) % 7)),
            (3, rng.choice([list("123456789*0#"), list("789456123"), [*"123456789", "", "0", ""]])),
            (
                9,
                [
                    rng.choice(["", str((3 * (at // 9) + at // 27 + at) % 9 + 1)])
                    for at in range(81)
                ],
            ),
            (4, [*rng.choices(["", "2", "2", "4", "8", "16", "32", "64", "128"], k=15), "2"]),
            (columns, [str(rng.randint(0, 60)) for _ in range(cells)]),
        ][kind - 5]
        tiles = number_tiles(rng, stock, texts, columns)
    return page(rng, stock, lay_out(tiles, columns, gap, base, seed), base, None)
