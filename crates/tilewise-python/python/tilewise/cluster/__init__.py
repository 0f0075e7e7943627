"""A batch, or one hard proof, spread over the workers of a Dask cluster."""

try:
    import distributed as _  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "tilewise.cluster needs Dask: install tilewise with its extra, as tilewise[cluster]",
        name=missing.name,
    ) from missing

from ._batch import solve_many
from ._proof import solve

__all__ = ["solve", "solve_many"]
