"""Block-diagonal matrices over rows that are sorted by block, held as one flat array of the blocks' entries."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]
_Number = TypeVar("_Number", bound=np.generic)


class Blocks:
    """Blocks of one size lie side by side, so that numpy can treat them as one stack."""

    def __init__(self, block_of_row: Codes) -> None:
        sizes = np.bincount(block_of_row)[block_of_row]
        self.order = np.lexsort((block_of_row, sizes))
        """The caller's rows, in the order that every other member assumes."""
        sizes, blocks = sizes[self.order], block_of_row[self.order]
        self._row_starts = np.concatenate([[0], np.cumsum(sizes)])
        position = np.arange(len(sizes))
        first_row = np.maximum.accumulate(np.where(np.diff(blocks, prepend=-1) != 0, position, 0))
        self.rows = np.repeat(position, sizes)
        self.columns = first_row[self.rows] + np.arange(len(self.rows)) - self._row_starts[self.rows]
        self._sizes, first = np.unique(sizes, return_index=True)
        self._cuts = self._row_starts[first[1:]]

    def invert(self, entries: Floats) -> tuple[Floats, float]:
        """The inverse, and the log of the determinant."""
        stacks = list(self.stacks(entries))
        log_determinant = sum(np.linalg.slogdet(stack).logabsdet.sum() for stack in stacks)
        return np.concatenate([np.linalg.inv(stack).ravel() for stack in stacks]), float(log_determinant)

    def sandwich(self, outer: Floats, inner: Floats) -> Floats:
        pairs = zip(self.stacks(outer), self.stacks(inner), strict=True)
        return np.concatenate([(bread @ filling @ bread).ravel() for bread, filling in pairs])

    def matrix(self, entries: Floats) -> sparse.csr_array:
        return sparse.csr_array((entries, self.columns, self._row_starts))

    def stacks(self, entries: NDArray[_Number]) -> Iterator[NDArray[_Number]]:
        for size, part in zip(self._sizes, np.split(entries, self._cuts), strict=True):
            yield part.reshape(-1, size, size)


class BlockDesign:
    """A design Z on the rows of some blocks. A block has few of its columns, and holds those as a dense matrix."""

    def __init__(self, blocks: Blocks, design: sparse.csr_array) -> None:
        self._blocks, self._n_columns = blocks, design.shape[1]
        self._parts: list[Floats] = []
        self._places: list[Codes] = []
        """Where the pairs of each block's columns stand in a flat matrix of all columns."""
        for rows in blocks.stacks(blocks.rows):
            n_blocks, size, _ = rows.shape
            entries = design[rows.min() : rows.max() + 1].tocoo()
            block, row = np.divmod(entries.row, size)
            is_used = np.zeros((n_blocks, self._n_columns), dtype=bool)
            is_used[block, entries.col] = True
            column = is_used.cumsum(axis=1)[block, entries.col] - 1
            part = np.zeros((n_blocks, size, is_used.sum(axis=1).max()))
            used = np.zeros((n_blocks, part.shape[2]), dtype=np.intp)
            part[block, row, column], used[block, column] = entries.data, entries.col
            self._parts.append(part)
            self._places.append(used[:, :, None] * self._n_columns + used[:, None, :])

    def cross_products(self, weights: Floats) -> Floats:
        """Z'WZ, from the blocks of W."""
        total = np.zeros(self._n_columns**2)
        for part, places, stack in zip(self._parts, self._places, self._blocks.stacks(weights), strict=True):
            np.add.at(total, places.ravel(), (part.mT @ (stack @ part)).ravel())
        return total.reshape(self._n_columns, -1)

    def spread(self, covariance: Floats) -> Floats:
        """The blocks of ZCZ'."""
        pairs = zip(self._parts, self._places, strict=True)
        return np.concatenate([(part @ covariance.take(places) @ part.mT).ravel() for part, places in pairs])
