"""A picture that a notebook shows."""


class Picture(str):
    """The text of an SVG file."""

    def _repr_svg_(self) -> str:
        return str(self)
