"""Which tables of the private database are up to date, so that a partial build never publishes a mixture."""

import json
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from pathlib import Path

Parents = Mapping[str, list[str]]


class Freshness:
    """Kept on disk, and written before a run starts, so that a killed run leaves its tables marked as stale."""

    def __init__(self, file: Path, parents: Parents) -> None:
        self._file = file
        self._parents = parents
        self._fresh = set(json.loads(file.read_text())) if file.exists() else set()

    @property
    def stale(self) -> list[str]:
        return sorted(self._parents.keys() - self._fresh)

    def update(self, *, rebuilt: Iterable[str] = (), spoiled: Iterable[str] = ()) -> None:
        """A table is fresh if it was built, was not spoiled, and all that it reads is fresh."""
        self._fresh = (self._fresh | set(rebuilt)) - set(spoiled)
        for node in TopologicalSorter(self._parents).static_order():
            if not self._fresh.issuperset(self._parents.get(node, [])):
                self._fresh.discard(node)
        draft = self._file.with_suffix(".draft")
        draft.write_text(json.dumps(sorted(self._fresh & self._parents.keys())))
        draft.replace(self._file)
