"""Pupils as principal components and named groups, and classes as summaries of those."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

COMPONENTS = [f"pc{number}" for number in range(1, 9)]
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


def profile_pupils(traits: pd.DataFrame) -> Profiles:
    """`traits` has a row for each pupil, and columns by trait and subject. A blank counts as the average."""
    is_used = traits.round(9).nunique() > 1
    # Sorted by their values, so that the pupils' ids cannot steer the clustering.
    used = traits.loc[:, is_used]
    used = used.iloc[np.lexsort(used.fillna(0).to_numpy().T[::-1])]
    scaled = ((used - used.mean()) / used.std(ddof=0)).fillna(0).to_numpy()
    pca = PCA(min(len(COMPONENTS), *scaled.shape), svd_solver="full")
    components = pd.DataFrame(pca.fit_transform(scaled), used.index, COMPONENTS[: pca.n_components_])

    means = pd.DataFrame(traits["avg_z"]).loc[used.index].dropna(axis=1, how="all").fillna(0)
    clusters = KMeans(min(len(GROUPS), len(means.drop_duplicates())), n_init=4, random_state=0).fit(means)
    labels = np.array([name_group(pd.Series(centre, means.columns)) for centre in clusters.cluster_centers_])
    strongest_first = np.argsort(np.argsort(-clusters.cluster_centers_.mean(axis=1))) + 1
    pupils = components.reindex(columns=COMPONENTS).assign(
        cluster=strongest_first[clusters.labels_], cluster_label=labels[clusters.labels_]
    )
    unused = [" ".join(filter(None, column)) for column in traits.columns[~is_used]]
    return Profiles(pupils, float(pca.explained_variance_ratio_.sum()), unused)


def name_group(centre: "pd.Series[float]") -> str:
    """By whichever is more marked: the mean z of all subjects, or that of the sciences less the humanities."""
    top, middle, humanities, sciences, weak = GROUPS
    level = centre.mean()
    tilt = np.nan_to_num(centre.reindex(_SCIENCES).mean() - centre.reindex(_HUMANITIES).mean())
    if max(abs(level), abs(tilt)) < _MARKED:
        return middle
    if abs(tilt) > abs(level):
        return sciences if tilt > 0 else humanities
    return top if level > 0 else weak


def profile_classes(pupils: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """By class_id: each component's mean and SD, each group's share, and the size."""
    joined = members[["class_id", "student_id"]].join(pupils, on="student_id", how="inner")
    by_class = joined.groupby("class_id")
    shares = pd.crosstab(joined["class_id"], joined["cluster_label"], normalize="index").reindex(columns=list(GROUPS))
    parts = [by_class[COMPONENTS].mean().add_prefix("mean_"), by_class[COMPONENTS].std().add_prefix("sd_"), shares]
    return pd.concat(parts, axis=1).assign(n_students=by_class.size()).fillna(0).round(9)
