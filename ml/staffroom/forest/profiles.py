"""Pupils as principal components and named groups, and classes as summaries of those."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from statistics import fmean

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from staffroom.forest.tables import COMPONENTS

GROUPS = ("优等生", "中等生", "偏文科", "偏理科", "后进生")
_SCIENCES = ["maths", "physics", "chemistry", "biology"]
_HUMANITIES = ["chinese", "english", "history", "geography", "politics"]
_MARKED = 0.5
"""How far, in z, a group's level or its tilt must be from average to earn a name."""


@dataclass(frozen=True)
class Profiles:
    pupils: pd.DataFrame
    """By student_id: the components, `cluster` and `cluster_label`."""
    explained_variance: float
    unused_traits: list[str]


def profile_pupils(traits: pd.DataFrame, n_starts: int = 4) -> Profiles:
    """`traits` has a row for each pupil, and columns by trait and subject. A blank counts as the average."""
    is_used = (traits.max().round(9) > traits.min().round(9)).to_numpy()
    values = traits.to_numpy(float)[:, is_used]
    # Sorted by their values, so that the pupils' ids cannot steer the clustering.
    order = np.lexsort(np.nan_to_num(values).T[::-1])
    values = values[order]
    scaled = np.nan_to_num((values - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0))
    pca = PCA(min(len(COMPONENTS), *scaled.shape), svd_solver="covariance_eigh")
    components = np.full((len(scaled), len(COMPONENTS)), np.nan)
    components[:, : pca.n_components] = pca.fit_transform(scaled)

    by_subject = pd.DataFrame(traits["avg_z"]).dropna(axis=1, how="all")
    means = np.nan_to_num(by_subject.to_numpy(float)[order])
    clusters = KMeans(min(len(GROUPS), len(set(map(bytes, means)))), n_init=n_starts, random_state=0).fit(means)
    centres = clusters.cluster_centers_
    labels = np.array([name_group(dict(zip(by_subject, centre, strict=True))) for centre in centres])
    strongest_first = np.argsort(np.argsort(-centres.mean(axis=1))) + 1
    pupils = pd.DataFrame(components, traits.index[order], COMPONENTS).assign(
        cluster=strongest_first[clusters.labels_], cluster_label=labels[clusters.labels_]
    )
    unused = [" ".join(filter(None, column)) for column in traits.columns[~is_used]]
    return Profiles(pupils, float(pca.explained_variance_ratio_.sum()), unused)


def name_group(centre: Mapping[Hashable, float]) -> str:
    """By whichever is more marked: the mean z of all subjects, or that of the sciences less the humanities."""
    top, middle, humanities, sciences, weak = GROUPS
    level = fmean(centre.values())
    sides = [[centre[subject] for subject in side if subject in centre] for side in (_SCIENCES, _HUMANITIES)]
    tilt = fmean(sides[0]) - fmean(sides[1]) if all(sides) else 0
    if max(abs(level), abs(tilt)) < _MARKED:
        return middle
    if abs(tilt) > abs(level):
        return sciences if tilt > 0 else humanities
    return top if level > 0 else weak


def profile_classes(pupils: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """By class_id: each component's mean and SD, each group's share, and the size."""
    places = pupils.index.get_indexer(pd.Index(members["student_id"]))
    known = pupils.iloc[places[places >= 0]]
    is_in_group = known["cluster_label"].to_numpy(str)[:, None] == np.array(GROUPS)
    codes, classes = pd.factorize(members["class_id"][places >= 0], sort=True)
    by_class = pd.DataFrame(np.hstack([known[COMPONENTS], is_in_group])).groupby(codes)
    means, shares = np.hsplit(by_class.mean().to_numpy(), [len(COMPONENTS)])
    figures = np.column_stack([means, by_class.std().to_numpy()[:, : len(COMPONENTS)], shares, np.bincount(codes)])
    names = [*(f"{figure}_{name}" for figure in ("mean", "sd") for name in COMPONENTS), *GROUPS, "n_students"]
    return pd.DataFrame(np.nan_to_num(figures).round(9), pd.Index(classes, name="class_id"), names)
