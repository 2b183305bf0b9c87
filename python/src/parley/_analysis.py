"""Sweeps, and their results as DataFrames."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from tqdm.auto import tqdm

from ._bridge import Bridge, Json, Path

# JSON writes 2.0 as 2, so a column is of whole numbers by its name, and not by its values.
COUNTS = {"n", "seeds", "failed", "unplayed", "unmeasured", "games", "rank", "wins", "ties", "losses"}
COUNTS |= {
    "checks",
    "checks_held",
    "checks_reversed",
    "seeds_needed",
    "seeds_needed_low",
    "seeds_needed_high",
}


@dataclass(frozen=True)
class Sweep:
    """A sweep in a store, with its counts of episodes."""

    name: str
    db: str
    planned: int
    done: int
    failed: int


def run(
    spec: Path | Mapping[str, Any], *, db: Path | None = None, progress: bool = True, **flags: Any
) -> Sweep:
    """Runs or resumes a spec, a spec file, a preset or a stored sweep. Ctrl+C pauses it.

    The flags are those of ``parley run``, such as ``name``, ``seeds``, ``workers`` and ``maxCalls``.
    """
    with Bridge(db) as bridge, tqdm(unit=" episodes", disable=not progress, delay=0.1) as bar:

        def show(part: Json) -> None:
            bar.set_postfix_str(part.get("waiting", ""), refresh="waiting" in part)
            if "progress" in part:
                bar.total = part["progress"]["missing"]
                bar.update(part["progress"]["played"] - bar.n)

        reply = bridge.receive(bridge.send("run", spec=spec, **flags), show)
    return Sweep(reply["name"], reply["db"], reply["planned"], reply["done"], reply["failed"])


def _locate(sweep: str | Sweep, db: Path | None) -> tuple[str, Path | None]:
    return (sweep.name, db or sweep.db) if isinstance(sweep, Sweep) else (sweep, db)


def read(
    sweep: str | Sweep, table: str = "episodes", db: Path | None = None, *, timing: bool = False
) -> pd.DataFrame:
    """A tidy table of ``parley export``. A whole number or a switch keeps its type where some are missing."""
    name, db = _locate(sweep, db)
    content = io.BytesIO()
    with Bridge(db) as bridge:
        asked = bridge.send("read", sweep=name, table=table, format="parquet", timing=timing)
        bridge.receive(asked, lambda part: content.write(part["bytes"]))
    frame = pd.read_parquet(content, dtype_backend="numpy_nullable")
    return frame.astype(dict.fromkeys(frame.select_dtypes("Float64"), "float64"))


def report(
    sweep: str | Sweep,
    metric: str | None = None,
    *,
    view: str | None = None,
    by: str | Sequence[str] | None = None,
    where: Mapping[str, Any] | None = None,
    db: Path | None = None,
    **flags: Any,
) -> pd.DataFrame:
    """The rows of ``parley report``, with its captions and caveats in ``attrs["notes"]``.

    `where` gives the value, or the values, to keep of each axis. A paired view takes the flags ``agent``,
    ``against``, ``detect`` and ``power``.
    """
    name, db = _locate(sweep, db)
    with Bridge(db) as bridge:
        reply = bridge.request("report", sweep=name, metric=metric, view=view, by=by, where=where, **flags)
    frame = pd.DataFrame(reply["rows"], dtype=object)
    whole = {*COUNTS, *reply["wholeAxes"]}
    frame = frame.astype({column: _type_of(frame[column], column in whole) for column in frame.columns})
    frame.attrs["notes"] = reply["notes"]
    return frame


def _type_of(values: "pd.Series[Any]", is_whole: bool) -> Any:
    kind = pd.api.types.infer_dtype(values, skipna=True)
    if is_whole and kind in ("integer", "empty"):
        return "Int64"
    if kind in ("integer", "empty", "floating", "mixed-integer-float"):
        return "float64"
    return "boolean" if kind == "boolean" else "string"
