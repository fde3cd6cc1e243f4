"""One subject's teachers against their average, and each candidate's chance of being the best."""

from dataclasses import dataclass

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
    return Comparison(effects, covariance, centring @ draws, look_alike)


def chance_of_being_best(comparison: Comparison, candidates: Codes) -> Floats:
    wins = np.bincount(comparison.draws[candidates].argmax(axis=0), minlength=len(candidates)) / _DRAWS
    alike = comparison.look_alike[candidates]
    return np.asarray(np.bincount(alike, wins)[alike] / np.bincount(alike)[alike])


def _centring(has_evidence: Flags, is_reference: Flags) -> Floats:
    """Subtracts the average of today's teachers. Those without evidence are already spread around it."""
    identity = np.eye(len(has_evidence))
    if is_reference.sum() < 2:  # a lone teacher would be exactly average, with no doubt
        return identity
    return np.asarray(identity - np.outer(has_evidence, is_reference) / is_reference.sum())


def _draw(weights: Floats, means: Floats, covariances: Floats) -> Floats:
    half = np.random.default_rng(0).standard_normal((means.shape[1], _DRAWS // 2))
    noise = np.stack([half, -half], axis=2).reshape(-1, _DRAWS)  # mirrored pairs lessen the sampling error
    parts = np.split(noise, (weights.cumsum()[:-1] * _DRAWS).round().astype(int), axis=1)
    roots = np.linalg.cholesky(covariances)
    return np.hstack([mean[:, None] + root @ part for mean, root, part in zip(means, roots, parts, strict=True)])
