import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse

from helpers import reference_data
from staffroom.replacement.mixed_model import Crossed, MixedModel, Nested, indicators
from staffroom.replacement.posterior import PRIOR, average_over_variances, fit_variances, teachers_differ
from staffroom.replacement.reml import fit_reml


@pytest.mark.parametrize(
    ("name", "outcome", "nested", "crossed", "fixed"),
    [
        ("Penicillin", "diameter", "plate", "sample", None),
        ("Dyestuff2", "Yield", "Batch", None, None),
        ("ScotsSec", "attain", "primary", "second", "sex"),
        ("InstEval", "y", "s", "d", None),
    ],
)
def test_the_variances_are_lme4s(name, outcome, nested, crossed, fixed):
    data = pd.read_csv(reference_data(f"mixed/{name}.csv")).assign(one=1)
    lme4 = pd.read_csv(reference_data("mixed/lme4.csv")).query("model == @name")
    codes = {column: pd.factorize(data[column])[0] for column in data}
    effects = {"fixed": Crossed(indicators(codes[fixed or "one"]), np.inf)}
    if crossed:
        effects[crossed] = Crossed(indicators(codes[crossed]))
    within = {nested: Nested(codes[nested]), "Residual": Nested(np.arange(len(data)))}
    model = MixedModel(data[outcome].to_numpy(float), codes[nested], within, effects)

    fit = fit_reml(model, dict.fromkeys(model.unknowns, 1.0))

    assert fit.variances == pytest.approx(dict(zip(lme4["group"], lme4["variance"], strict=True)), rel=2e-4, abs=0)
    assert fit.solution.criterion == pytest.approx(lme4["criterion"].iloc[0], abs=1e-4)


class Example:
    """Uneven blocks, shared teachers and known noise, beside the textbook's dense formulas."""

    def __init__(self, teacher_sd=0.2):
        rng = np.random.default_rng(3)
        block, teacher, other = rng.integers(0, 25, 150), rng.integers(0, 20, 150), rng.integers(0, 20, 150)
        self.z = 0.7 * np.eye(20)[teacher] + 0.3 * np.eye(20)[other]
        self.x = np.column_stack([np.ones(150), rng.normal(size=150)])
        self.known, self.same_block = rng.uniform(0.005, 0.02, 150), block[:, None] == block
        self.y = self.z @ rng.normal(0, teacher_sd, 20) + rng.normal(0, 0.1, 25)[block] + rng.normal(0, 0.15, 150)
        crossed = {"teacher": Crossed(sparse.csr_array(self.z)), "fixed": Crossed(sparse.csr_array(self.x), np.inf)}
        nested = {"block": Nested(block), "cell": Nested(np.arange(150))}
        self.model = MixedModel(self.y, block, nested, crossed, self.known)

    def dense(self, block, cell, teacher):
        v = np.diag(self.known + cell) + block * self.same_block + teacher * self.z @ self.z.T
        w = np.linalg.inv(v)
        xwx = self.x.T @ w @ self.x
        p = w - w @ self.x @ np.linalg.solve(xwx, self.x.T @ w)
        criterion = np.linalg.slogdet(v)[1] + np.linalg.slogdet(xwx)[1] + self.y @ p @ self.y + 148 * np.log(2 * np.pi)
        return criterion, teacher * self.z.T @ p @ self.y, teacher * np.eye(20) - teacher**2 * self.z.T @ p @ self.z, p


def test_the_fit_is_the_minimum_of_the_dense_formula():
    example = Example()
    fit = fit_reml(example.model, dict.fromkeys(example.model.unknowns, 1.0))
    best = optimize.minimize(lambda log: example.dense(*np.exp(log))[0], [-4, -4, -4], method="Nelder-Mead", tol=1e-7)
    assert list(fit.variances.values()) == pytest.approx(np.exp(best.x), rel=1e-4)

    criterion, effects, covariance, p = example.dense(**fit.variances)
    assert fit.solution.criterion == pytest.approx(criterion)
    assert fit.solution.effects[:20] == pytest.approx(effects)
    assert fit.solution.covariance()[:20, :20] == pytest.approx(covariance)
    assert example.model.weighted_residuals(fit.solution) == pytest.approx(p @ example.y)


@pytest.mark.parametrize("teacher_sd", [0, 0.2])
def test_the_mixture_is_the_integral_over_the_teacher_variance(teacher_sd):
    example = Example(teacher_sd)
    fit = fit_variances(example.model)
    variances = np.linspace(0.002, 0.6, 150) ** 2
    points = [example.dense(**{**fit.variances, "teacher": variance}) for variance in variances]
    deviances = np.array([point[0] for point in points]) + PRIOR.penalty(variances) - np.log(variances)
    weights = np.exp((deviances.min() - deviances) / 2)

    posterior = average_over_variances(example.model, fit)

    for part, mixed in ((1, posterior.means), (2, posterior.covariances)):
        exact = np.average([point[part] for point in points], axis=0, weights=weights)
        assert np.average(mixed, axis=0, weights=posterior.weights) == pytest.approx(exact, abs=0.01 * abs(exact).max())
    assert teachers_differ(example.model, fit) == (teacher_sd > 0)
