"""The design matrix, a bounded batch of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd

from staffroom.risk.columns import Column, Floats, encode
from staffroom.risk.terms import Term

_CELLS_IN_BATCH = 4_000_000


@dataclass(frozen=True)
class Design:
    """The intercept, then each term. Matrices are transposed: one row for each coefficient."""

    columns: list[Column]
    terms: list[Term]

    @cached_property
    def width(self) -> int:
        return 1 + sum(term.width for term in self.terms)

    @cached_property
    def placed(self) -> list[tuple[Term, slice]]:
        starts = accumulate((term.width for term in self.terms), initial=1)
        return [(term, slice(*ends)) for term, ends in zip(self.terms, pairwise(starts), strict=True)]

    def matrix(self, frame: pd.DataFrame) -> Floats:
        values = encode(frame, self.columns)
        matrix = np.ones((self.width, len(frame)))
        for term, place in self.placed:
            matrix[place] = term.expand(values[term.column.at])
        return matrix

    def matrix_of(self, column: Column, values: Floats) -> Floats:
        """Only what one column contributes."""
        matrix = np.zeros((self.width, len(values)))
        for term, place in self.placed:
            if term.column.at == column.at:
                matrix[place] = term.expand(values)
        return matrix


class Batches:
    """The matrices of a table's rows. A table that fits one batch is expanded only once."""

    def __init__(self, design: Design, frame: pd.DataFrame) -> None:
        self._design, self._frame = design, frame
        self._size = max(_CELLS_IN_BATCH // design.width, 1)
        self._whole = design.matrix(frame) if len(frame) <= self._size else None

    def __iter__(self) -> Iterator[tuple[slice, Floats]]:
        if self._whole is not None:
            yield slice(None), self._whole
            return
        for start in range(0, len(self._frame), self._size):
            rows = slice(start, start + self._size)
            yield rows, self._design.matrix(self._frame.iloc[rows])
