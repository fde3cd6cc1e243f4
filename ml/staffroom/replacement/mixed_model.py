"""A linear model with crossed random effects: its restricted likelihood, and its effects given the variances.

    y = sum_k Z_k u_k + e,   u_k ~ N(0, variance_k I),   e ~ N(0, diag(known_variance))

Effects that never leave a block of rows (a class in one year) are absorbed into a block-diagonal covariance V.
Only the crossed ones (teachers) enter a dense system, so the cost grows with the rows, not with their square.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from staffroom.replacement.blocks import BlockDesign, Blocks, Codes, Floats

Variances = Mapping[str, float]
_TOO_SMALL_TO_DIVIDE_BY = 1e-6


@dataclass(frozen=True)
class Nested:
    """An effect whose levels each lie within one block. With a level for every row, it is a residual."""

    levels: Codes
    loading: Floats | None = None

    def pattern(self, first: Codes, second: Codes) -> Floats:
        """The covariance of these pairs of rows, for a variance of one."""
        is_shared = self.levels[first] == self.levels[second]
        return np.where(is_shared, 1.0 if self.loading is None else self.loading[first] * self.loading[second], 0.0)


@dataclass(frozen=True)
class Crossed:
    """An effect with any design. Its variance is estimated unless given; an infinite one makes it a fixed effect."""

    design: sparse.csr_array
    variance: float | None = None

    def pattern(self, first: Codes, second: Codes) -> Floats:
        return np.asarray((self.design[first] * self.design[second]).sum(axis=1))


def indicators(levels: Codes) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(levels)), (np.arange(len(levels)), levels)))


@dataclass(frozen=True)
class Absorbed:
    """All that depends on the nested variances alone."""

    weights: Floats
    """The blocks of W, the inverse of V."""
    log_determinant: float
    zwz: Floats
    zwy: Floats
    ywy: float


@dataclass(frozen=True)
class Solution:
    criterion: float
    """-2 times the restricted log-likelihood, as lme4 reports it."""
    effects: Floats
    absorbed: Absorbed
    scale: Floats
    factor: Floats

    def covariance(self, start: int = 0) -> Floats:
        """Of the crossed effects from `start` on, about their estimates. The earlier ones cost nothing."""
        lower = linalg.lapack.dpotri(self.factor[start:, start:], lower=True)[0]
        lower *= self.scale[start:]
        lower *= self.scale[start:, None]
        lower[np.diag_indices_from(lower)] /= 2
        return np.asarray(np.add(lower, lower.T, order="C"))


class MixedModel:
    def __init__(
        self,
        y: Floats,
        block_of_row: Codes,
        nested: Mapping[str, Nested],
        crossed: Mapping[str, Crossed],
        known_variance: Floats | float = 0.0,
    ) -> None:
        self._blocks = blocks = Blocks(block_of_row)
        self._y = y[blocks.order]
        self._nested, self._crossed = nested, crossed
        self._known_variance = np.broadcast_to(known_variance, y.shape)
        self._design = sparse.hstack([effect.design for effect in crossed.values()], format="csr")[blocks.order]
        self._by_block = BlockDesign(blocks, self._design)
        ends = np.cumsum([effect.design.shape[1] for effect in crossed.values()])
        self.columns = {
            name: slice(end - crossed[name].design.shape[1], end) for name, end in zip(crossed, ends, strict=True)
        }
        """Where each crossed effect stands in a solution."""
        self.unknowns = [*nested, *(name for name, effect in crossed.items() if effect.variance is None)]
        first, second = blocks.order[blocks.rows], blocks.order[blocks.columns]
        self._known = self.covariance_of(first, second, {})
        self._patterns = {name: effect.pattern(first, second) for name, effect in nested.items()}

    def covariance_of(self, first: Codes, second: Codes, variances: Variances) -> Floats:
        """Of these pairs of the caller's rows, from the known noise and the effects that `variances` names."""
        effects: dict[str, Nested | Crossed] = {**self._nested, **self._crossed}
        parts = (variance * effects[name].pattern(first, second) for name, variance in variances.items())
        return np.asarray(sum(parts, start=self._known_variance[first] * (first == second)))

    def absorb(self, variances: Variances) -> Absorbed:
        covariance = self._known + sum(variances[name] * pattern for name, pattern in self._patterns.items())
        weights, log_determinant = self._blocks.invert(covariance)
        weighted_y = self._blocks.matrix(weights) @ self._y
        zwz = self._by_block.cross_products(weights)
        return Absorbed(weights, log_determinant, zwz, self._design.T @ weighted_y, float(self._y @ weighted_y))

    def solve(self, variances: Variances, absorbed: Absorbed | None = None) -> Solution:
        """Pass `absorbed` to reuse it where only crossed variances have changed."""
        absorbed = absorbed or self.absorb(variances)
        spread = np.empty(self._design.shape[1])
        for name, effect in self._crossed.items():
            spread[self.columns[name]] = variances[name] if effect.variance is None else effect.variance
        is_random = np.isfinite(spread)
        # Scaled by the SDs, the system stays regular where a variance is zero.
        scale = np.sqrt(np.where(is_random, spread, 1))
        system = absorbed.zwz * scale
        system *= scale[:, None]
        system[np.diag_indices_from(system)] += is_random
        # The transpose is the same matrix in LAPACK's order, which spares a copy.
        factor = linalg.cholesky(system.T, lower=True, overwrite_a=True, check_finite=False)
        effects = scale * linalg.cho_solve((factor, True), scale * absorbed.zwy, check_finite=False)
        criterion = (
            absorbed.log_determinant
            + 2 * np.log(np.diag(factor)).sum()
            + absorbed.ywy
            - absorbed.zwy @ effects
            + (len(self._y) - (~is_random).sum()) * np.log(2 * np.pi)
        )
        return Solution(float(criterion), effects, absorbed, scale, factor)

    def weighted_residuals(self, solution: Solution) -> Floats:
        """Py, by the caller's rows. A nested effect is its variance times the sum of this over its rows."""
        return self._project_y(solution)[np.argsort(self._blocks.order)]

    def derivatives(self, solution: Solution) -> tuple[Floats, Floats]:
        """The criterion's gradient in the unknown variances, and its average information."""
        blocks, absorbed, covariance = self._blocks, solution.absorbed, solution.covariance()
        py = self._project_y(solution)
        zpy = self._design.T @ py
        p_blocks = absorbed.weights - blocks.sandwich(absorbed.weights, self._by_block.spread(covariance))
        traces, variates = [], []
        for name in self.unknowns:
            if name in self._patterns:
                traces.append(p_blocks @ self._patterns[name])
                variates.append(blocks.matrix(self._patterns[name]) @ py)
            else:
                columns = self.columns[name]
                zwz = absorbed.zwz[columns]
                if (variance := solution.scale[columns.start] ** 2) > _TOO_SMALL_TO_DIVIDE_BY:
                    traces.append(np.sum(variance - covariance.diagonal()[columns]) / variance**2)
                else:  # the same trace, at the cost of a product of matrices
                    traces.append(np.trace(zwz[:, columns]) - np.sum((zwz @ covariance) * zwz))
                variates.append(self._design[:, columns] @ zpy[columns])
        working = np.column_stack(variates)
        weighted = blocks.matrix(absorbed.weights) @ working
        crossed = self._design.T @ weighted
        return np.array(traces) - working.T @ py, working.T @ weighted - crossed.T @ covariance @ crossed

    def _project_y(self, solution: Solution) -> Floats:
        return np.asarray(self._blocks.matrix(solution.absorbed.weights) @ (self._y - self._design @ solution.effects))
