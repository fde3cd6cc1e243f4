"""A random forest for tables of a few hundred rows."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.tree import DecisionTreeRegressor

from staffroom.replacement.blocks import Floats


class SmallForest(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """scikit-learn's trees on bootstrap samples, as in its `RandomForestRegressor`, in a third of the time.

    That class spends longer setting a tree up than growing it. Also, rows with the same features, such as a class's
    subjects, are grown here as one weighted row, which gives the same splits and counts once towards a leaf's size.
    """

    def __init__(self, n_estimators: int, max_depth: int, min_samples_leaf: int = 1) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf

    def fit(self, X: Floats, y: Floats) -> Self:
        distinct, places = np.unique(X.astype(np.float32), axis=0, return_inverse=True)
        places, random = places.ravel(), np.random.RandomState(0)
        self.samples_ = random.randint(len(y), size=(self.n_estimators, len(y)))
        self.trees_ = []
        for rows in self.samples_:
            counts, sums = (np.bincount(places[rows], one, len(distinct)) for one in (np.ones(len(y)), y[rows]))
            tree = DecisionTreeRegressor(
                max_depth=self.max_depth, min_samples_leaf=self.min_samples_leaf, random_state=random
            )
            self.trees_.append(tree.fit(distinct, sums / np.maximum(counts, 1), counts, check_input=False))
        return self

    def predict(self, X: Floats) -> Floats:
        return np.asarray(self._by_tree(X).mean(axis=0))

    def predict_out_of_bag(self, X: Floats) -> Floats:
        """Each of the fitted rows, from the trees that did not see it."""
        is_unseen = np.ones(self.samples_.shape, dtype=bool)
        np.put_along_axis(is_unseen, self.samples_, False, axis=1)
        is_unseen |= ~is_unseen.any(axis=0)  # one row in a million is in all of 30 samples
        return np.asarray(self._by_tree(X).mean(axis=0, where=is_unseen))

    @property
    def feature_importances_(self) -> Floats:
        summed = np.sum([tree.feature_importances_ for tree in self.trees_], axis=0)
        return np.asarray(summed / (summed.sum() or 1))

    def _by_tree(self, X: Floats) -> Floats:
        rows = X.astype(np.float32)
        return np.array([tree.predict(rows, check_input=False) for tree in self.trees_])
