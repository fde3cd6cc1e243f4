"""One subject's teachers against their average, and each candidate's chance of being the best."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from staffroom.replacement.blocks import Codes, Floats
from staffroom.replacement.posterior import TeacherPosterior

Flags = NDArray[np.bool_]
_DRAWS = 8000
_DIGITS = 6


@dataclass(frozen=True)
class Comparison:
    effects: Floats
    covariance: Floats
    draws: Floats
    """By teacher and draw."""
    leaders: Codes
    """The best teacher of each draw."""
    look_alike: Codes
    """Teachers with the same estimate and doubt have the same code."""


def compare_teachers(
    posterior: TeacherPosterior, members: Codes, has_evidence: Flags, is_on_staff: Flags, tie_break: Codes
) -> Comparison:
    """`tie_break` must owe nothing to ids, as it decides which of two equal teachers gets which random numbers."""
    means, covariances = posterior.means[:, members], posterior.covariances[:, members][:, :, members]
    centring = _centring(has_evidence, has_evidence & is_on_staff)
    mean = posterior.weights @ means
    spread = covariances + (means - mean)[:, :, None] * (means - mean)[:, None, :]
    effects = centring @ mean
    covariance = centring @ np.tensordot(posterior.weights, spread, axes=1) @ centring.T

    summary = np.column_stack([effects, np.sqrt(np.diag(covariance))]).round(_DIGITS) + 0.0
    look_alike = np.unique(summary, axis=0, return_inverse=True)[1]
    order = np.lexsort((tie_break, look_alike))
    draws = np.empty((len(members), _DRAWS))
    draws[order] = _draw(posterior.weights, means[:, order], covariances[:, order][:, :, order])
    draws = centring @ draws
    return Comparison(effects, covariance, draws, draws.argmax(axis=0), look_alike)


def chance_of_being_best(comparison: Comparison, candidates: Codes) -> Floats:
    n_teachers, leaders = len(comparison.effects), comparison.leaders
    # Most teachers are candidates, so only the few draws that another one leads need a second look.
    is_open = (np.bincount(candidates, minlength=n_teachers) == 0)[leaders]
    seconds = candidates[comparison.draws.compress(is_open, axis=1)[candidates].argmax(axis=0)]
    wins = np.bincount(np.concatenate([leaders[~is_open], seconds]), minlength=n_teachers)[candidates] / _DRAWS
    alike = comparison.look_alike[candidates]
    return np.asarray(np.bincount(alike, wins)[alike] / np.bincount(alike)[alike])


def _centring(has_evidence: Flags, is_reference: Flags) -> Floats:
    """Subtracts the average of today's teachers. Those without evidence are already spread around it."""
    identity = np.eye(len(has_evidence))
    if is_reference.sum() < 2:  # a lone teacher would be exactly average, with no doubt
        return identity
    return np.asarray(identity - np.outer(has_evidence, is_reference) / is_reference.sum())


@lru_cache(maxsize=8)
def _noise(n_teachers: int) -> Floats:
    half = np.random.default_rng(0).standard_normal((n_teachers, _DRAWS // 2))
    return np.stack([half, -half], axis=2).reshape(-1, _DRAWS)  # mirrored pairs lessen the sampling error


def _draw(weights: Floats, means: Floats, covariances: Floats) -> Floats:
    parts = np.split(_noise(means.shape[1]), (weights.cumsum()[:-1] * _DRAWS).round().astype(int), axis=1)
    roots = np.linalg.cholesky(covariances)
    return np.hstack([mean[:, None] + root @ part for mean, root, part in zip(means, roots, parts, strict=True)])
