"""Texts that a notebook shows as a picture or as a table."""


class Picture(str):
    """The text of an SVG file."""

    def _repr_svg_(self) -> str:
        return str(self)


class Markdown(str):
    """The text of a Markdown file."""

    def _repr_markdown_(self) -> str:
        return str(self)
