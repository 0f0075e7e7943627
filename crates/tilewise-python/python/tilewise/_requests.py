"""The options of a function that takes only some of them."""

from collections.abc import Mapping

from ._native import Request
from ._options import ProofOptions


def request_of(options: Mapping[str, object], *more: str) -> Request:
    """The request for `options`, which are those of a proof, and any `more`."""
    for name in options.keys() - ProofOptions.__optional_keys__ - set(more):
        raise TypeError(f"unexpected keyword argument '{name}'")
    return Request(options)


def without_moves(request: Request) -> Request:
    """The same, for a function whose answer has no moves to write in a notation."""
    request.check_without_moves()
    return request
