import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from staffroom.forest.bagging import SmallForest


def cells(n_classes, n_subjects):
    rng = np.random.default_rng(0)
    profiles = rng.normal(size=(n_classes, 4)).repeat(n_subjects, axis=0)
    return profiles, 2 * profiles[:, 0] + profiles[:, 1] + rng.normal(size=len(profiles))


def test_a_tree_of_weighted_classes_is_the_tree_of_their_cells():
    X, y = cells(40, 9)
    forest = SmallForest(5, max_depth=3).fit(X, y)
    for rows, tree in zip(forest.samples_, forest.trees_, strict=True):
        of_cells = DecisionTreeRegressor(max_depth=3, random_state=0).fit(X[rows], y[rows])
        assert tree.predict(X[rows]) == pytest.approx(of_cells.predict(X[rows]))


@pytest.mark.parametrize(("n_classes", "n_subjects", "leaf"), [(40, 9, 1), (200, 1, 3)])
def test_it_is_as_close_to_scikit_learns_forest_as_another_seed_is(n_classes, n_subjects, leaf):
    X, y = cells(n_classes, n_subjects)
    ours = SmallForest(300, max_depth=6, min_samples_leaf=leaf).fit(X, y)
    theirs, again = (
        RandomForestRegressor(300, max_depth=6, min_samples_leaf=leaf, oob_score=True, random_state=seed).fit(X, y)
        for seed in (1, 2)
    )
    for own, one, other in (
        (ours.predict(X), theirs.predict(X), again.predict(X)),
        (ours.predict_out_of_bag(X), theirs.oob_prediction_, again.oob_prediction_),
    ):
        assert abs(own - one).mean() < 1.5 * abs(other - one).mean()
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_, abs=0.02)


def test_a_rows_own_result_does_not_move_its_out_of_bag_prediction():
    X, y = cells(40, 9)
    before, after = (SmallForest(30, 6).fit(X, one).predict_out_of_bag(X) for one in (y, y + 9 * np.eye(len(y))[0]))
    assert after[0] == pytest.approx(before[0], abs=1e-9)
    assert after[1] > before[1]


def test_a_row_that_every_tree_saw_still_gets_a_prediction():
    X, y = cells(40, 9)
    assert np.isfinite(SmallForest(1, 6).fit(X, y).predict_out_of_bag(X)).all()
