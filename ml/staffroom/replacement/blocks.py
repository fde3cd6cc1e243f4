"""Block-diagonal matrices over rows that are sorted by block, held as one flat array of the blocks' entries."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]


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
        stacks = list(self._stacks(entries))
        log_determinant = sum(np.linalg.slogdet(stack).logabsdet.sum() for stack in stacks)
        return np.concatenate([np.linalg.inv(stack).ravel() for stack in stacks]), float(log_determinant)

    def sandwich(self, outer: Floats, inner: Floats) -> Floats:
        pairs = zip(self._stacks(outer), self._stacks(inner), strict=True)
        return np.concatenate([(bread @ filling @ bread).ravel() for bread, filling in pairs])

    def matrix(self, entries: Floats) -> sparse.csr_array:
        return sparse.csr_array((entries, self.columns, self._row_starts))

    def cross_product_map(self, design: sparse.csr_array) -> sparse.csr_array:
        """The matrix A with Z'WZ = A'w for any W in these blocks, and with A vec(C) the blocks of ZCZ'."""
        n_columns = design.shape[1]
        counts = np.diff(design.indptr)
        filled = np.arange(max(counts.max(), 1)) < counts[:, None]
        columns, values = np.zeros(filled.shape, dtype=np.int32), np.zeros(filled.shape)
        columns[filled], values[filled] = design.indices, design.data
        targets = columns[self.rows][:, :, None] * n_columns + columns[self.columns][:, None, :]
        products = values[self.rows][:, :, None] * values[self.columns][:, None, :]
        starts = np.arange(len(self.rows) + 1) * filled.shape[1] ** 2
        return sparse.csr_array((products.ravel(), targets.ravel(), starts), shape=(len(self.rows), n_columns**2))

    def _stacks(self, entries: Floats) -> Iterator[Floats]:
        for size, part in zip(self._sizes, np.split(entries, self._cuts), strict=True):
            yield part.reshape(-1, size, size)
