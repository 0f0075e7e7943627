#!/usr/bin/env python3
"""Prints THIRD-PARTY-LICENSES: the notices of every crate that a binary form can contain."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

SHIPPED = ["tilewise-cli", "tilewise-python", "tilewise-wasm"]
NOTICES = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")

HEAD = """\
The programs, wheels, npm package and site of tilewise contain code from some of these Rust crates,
and from Rust's standard library (MIT OR Apache-2.0, copyright The Rust Project Contributors).
Where a crate offers the MIT licence or Apache-2.0, it is used under the MIT licence.
"""


def cargo(*words: str) -> str:
    return subprocess.check_output(["cargo", *words, "--locked"], text=True)


def notices(folder: Path, licence: str) -> list[str]:
    files = sorted(it for it in folder.iterdir() if it.name.upper().startswith(NOTICES))
    names = {it: it.name.upper() for it in files if it.is_file()}
    if "MIT" in licence and any("MIT" in name for name in names.values()):
        names = {it: name for it, name in names.items() if "APACHE" not in name}
    return [it.read_text(encoding="utf-8").strip() for it in names]


def main() -> None:
    tree = ["tree", "--target=all", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = cargo(*tree, *(f"--package={name}" for name in SHIPPED)).splitlines()
    linked = {" ".join(line.split()[:2]) for line in lines}
    users: dict[str, list[str]] = defaultdict(list)
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] and f"{crate['name']} v{crate['version']}" in linked:
            licence, authors = crate["license"], ", ".join(crate["authors"]) or "its authors"
            bare = f"Copyright {authors}. The crate has no licence file; the terms are as named."
            for text in notices(Path(crate["manifest_path"]).parent, licence) or [bare]:
                users[text].append(f"{crate['name']} {crate['version']} ({licence})")
    print(HEAD)
    for text, crates in users.items():
        print("=" * 80, *crates, "-" * 80, text, "", sep="\n")


if __name__ == "__main__":
    main()
