"""The paper's two stages: a class's result from its profile, then what is left from its teacher's features."""

from dataclasses import dataclass

import numpy as np
from scipy import stats
from sklearn.base import clone
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import mean_absolute_error, r2_score
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score, train_test_split

from staffroom.forest.bagging import SmallForest
from staffroom.replacement.blocks import Floats

# The paper's settings, but for its 200 trees in each forest.
_CLASS_FOREST = SmallForest(30, max_depth=6)
_RANKING_MODELS = {
    "rf": SmallForest(100, max_depth=6, min_samples_leaf=3),
    "gb": GradientBoostingRegressor(n_estimators=200, max_depth=3, learning_rate=0.05, random_state=42),
}
# Cross-validation and backtests fit each model eleven more times. Boosting goes as far, in fewer and longer steps.
_CHECKING_MODELS = {
    "rf": clone(_RANKING_MODELS["rf"]).set_params(n_estimators=30),
    "gb": clone(_RANKING_MODELS["gb"]).set_params(n_estimators=40, learning_rate=0.25),
}
_FOLDS = KFold(5, shuffle=True, random_state=0)


@dataclass(frozen=True)
class Metric:
    metric: str
    value: float
    n: int
    se: float | None = None


def out_of_fold_baselines(profiles: Floats, mean_z: Floats) -> Floats:
    return np.asarray(cross_val_predict(_CLASS_FOREST, profiles, mean_z, cv=_FOLDS))


def out_of_bag_baselines(profiles: Floats, mean_z: Floats) -> Floats:
    """Each tree predicts the cells that it did not see. One forest does the work of five, as backtests need."""
    return np.asarray(clone(_CLASS_FOREST).fit(profiles, mean_z).predict_out_of_bag(profiles))


def class_baselines(profiles: Floats, mean_z: Floats, of_classes: Floats) -> Floats:
    return np.asarray(clone(_CLASS_FOREST).fit(profiles, mean_z).predict(of_classes))


class TeacherStage:
    """As in the paper, the models that rank are those fitted on three quarters of the cells."""

    def __init__(self, features: Floats, residuals: Floats, *, in_full: bool) -> None:
        self._features, self._residuals = features, residuals
        train, self.test = train_test_split(np.arange(len(residuals)), test_size=0.25, random_state=42)
        models = _RANKING_MODELS if in_full else _CHECKING_MODELS
        self._models = {name: clone(model).fit(features[train], residuals[train]) for name, model in models.items()}

    def predict(self, features: Floats, prefix: str) -> dict[str, Floats]:
        return {prefix + name: model.predict(features) for name, model in self._models.items()}

    def importances(self) -> dict[str, Floats]:
        return {f"importance_{name}": model.feature_importances_ for name, model in self._models.items()}

    def metrics(self) -> list[Metric]:
        found, actual = [], self._residuals[self.test]
        for name, predicted in self.predict(self._features[self.test], "").items():
            folds = cross_val_score(_CHECKING_MODELS[name], self._features, self._residuals, cv=_FOLDS)
            found += [
                Metric(f"stage2_r2_{name}", r2_score(actual, predicted), len(actual)),
                Metric(f"stage2_mae_{name}", mean_absolute_error(actual, predicted), len(actual)),
                Metric(f"stage2_cv_r2_{name}", folds.mean(), len(self._residuals), stats.sem(folds)),
            ]
        return found


def baseline_metrics(mean_z: Floats, baselines: Floats, concurrent_z: Floats) -> list[Metric]:
    residuals, known = mean_z - baselines, ~np.isnan(concurrent_z)
    varies = np.ptp(concurrent_z[known]) > 0 and np.ptp(residuals[known]) > 0
    r, p_value = stats.pearsonr(concurrent_z[known], residuals[known]) if varies else (np.nan, np.nan)
    return [
        Metric("stage1_r2", r2_score(mean_z, baselines), len(mean_z)),
        Metric("residual_sd", residuals.std(ddof=1), len(mean_z)),
        Metric("concurrent_r", r, known.sum(), (1 - r**2) / np.sqrt(known.sum() - 3)),
        Metric("concurrent_p", p_value, known.sum()),
    ]
