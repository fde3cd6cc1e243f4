"""The evidence on a risk model, the same for a school's exams and for a survey. It names nobody."""

from dataclasses import dataclass
from functools import cached_property

from staffroom.cli.cells import percent
from staffroom.cli.watch_list import track_record
from staffroom.report.blocks import Block, Heading, Picture, Prose, sentences
from staffroom.report.marts import Marts, grouped
from staffroom.report.risk import pictures as draw
from staffroom.report.tables import COUNT, HUNDREDTHS, P_VALUE, PERCENT, TEXT, THOUSANDTHS, Table, off_page
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

FEWEST_SHOWN = 10
"""Figures on fewer could be traced to a pupil."""
_MODEL_ORDER = "list_position(['additive', 'sieve', 'failed_last_time', 'last_score'], model)"
_MOST_TERMS = 16
_RATIOS = ("odds_ratio", "odds_ratio_low", "odds_ratio_high")
_NOTABLE_GAP, _NOTABLE_BIAS = 0.05, 0.02
_CODED_GROUPS = ("male", "female", "boarder", "day", "urban", "rural")
"""Any other residence is the school's own text, which may be one pupil's address."""
_METRICS = (
    "auc", "threshold", "sensitivity", "specificity", "precision", "accuracy", "youden", "log_loss",
    "hosmer_lemeshow_p",
)  # fmt: skip


@dataclass(frozen=True)
class Study:
    marts: Marts
    dataset: str
    school: str | None
    say: Wording

    def rows(self, mart: str, order: str = "all", **equal_to: str) -> list[Row]:
        return self.marts.rows(mart, order, dataset=self.dataset, school_id=self.school, **equal_to)

    @property
    def exists(self) -> bool:
        return bool(self.rows("model_metrics", model="additive", metric="auc"))

    @cached_property
    def record(self) -> list[str]:
        return track_record(self.marts, self.dataset, self.school, self.say)

    @property
    def warning(self) -> list[str]:
        """That the model does not beat chance, if so. It belongs beside every answer and list."""
        return [self.say("report.no_better")] if self.say("risk.no_better") in self.record else []

    @property
    def bias(self) -> list[str]:
        """That the risks ran too high or too low in the tests, if so."""
        found = {row["metric"]: row["value"] for row in self.rows("model_metrics", model="additive")}
        if abs(found["mean_risk"] - found["fail_rate"]) < _NOTABLE_BIAS:
            return []
        return [self.say("report_limit.bias", risk=percent(found["mean_risk"]), failed=percent(found["fail_rate"]))]

    def evidence(self) -> list[Block]:
        return [*self._accuracy(), *self._terms(), *self._groups()]

    def _accuracy(self) -> list[Block]:
        say = self.say
        curves = self.rows("risk_thresholds", f"{_MODEL_ORDER}, basis, threshold")
        bins = self.rows("risk_calibration", "bin", model="additive", basis="held_out")
        figures = self._figures()
        own = [row for row in curves if (row["model"], row["basis"]) == ("additive", "held_out")]
        shares = dict.fromkeys(("threshold", "sensitivity", "specificity", "precision", "accuracy"), PERCENT)
        counts = dict.fromkeys(("tp", "fp", "fn", "tn"), COUNT)
        observed = dict.fromkeys(("predicted", "observed", "observed_low", "observed_high"), PERCENT)
        return [
            Heading(say("report.risk_accuracy")),
            Prose(sentences(self.record, say)),
            Picture.of("roc", draw.roc_and_calibration(curves, figures, bins, say), say),
            Picture.of("thresholds", draw.by_threshold(own, say), say),
            Table.of(
                "risk_models", figures, say, None, method=TEXT, auc=HUNDREDTHS, **shares, youden=HUNDREDTHS,
                log_loss=off_page(THOUSANDTHS), hosmer_lemeshow_p=off_page(P_VALUE), n=COUNT,
            ),
            Table.of(
                "thresholds", own, say, 0, threshold=THOUSANDTHS, sensitivity=PERCENT, specificity=PERCENT,
                youden=THOUSANDTHS, **counts, is_chosen=TEXT,
            ),
            Table.of("calibration", bins, say, 0, n=COUNT, **observed),
        ]  # fmt: skip

    def _figures(self) -> list[Row]:
        """One row for each model, and one for the paper's way of judging its own."""
        rows = []
        for model, metrics in grouped(self.rows("model_metrics", _MODEL_ORDER), "model").items():
            found = {row["metric"]: row for row in metrics}
            for basis, prefix in (("held_out", ""), ("in_sample", "in_sample_")):
                if auc := found.get(f"{prefix}auc"):
                    values = {name: found.get(prefix + name, {}).get("value") for name in _METRICS}
                    name = self.say(f"report_label.{prefix}{model}")
                    rows.append({"model": model, "basis": basis, "method": name, "n": auc["n"], **values})
        return rows

    def _terms(self) -> list[Block]:
        say = self.say
        terms = [
            {**self._per_step(row), "factor": self._name(row["term"]), "method": say(f"report_label.{row['model']}")}
            for row in self.rows("risk_coefficients", f"{_MODEL_ORDER}, p_value, term")
        ]
        # A survey is read as in the paper. A school's terms are those of the model that gives its risks.
        models = grouped([row for row in terms if not row["term"].startswith(("(", "bs("))], "model")
        linear = (self.dataset == "survey" and models.get("sieve")) or models.get("additive", [])
        if self.dataset == "school":  # subjects and blanks would crowd out the rest, unless they matter
            linear = [row for row in linear if "=" not in row["term"] or (row["p_value"] or 0) < 0.1]
        shown = [row for row in linear if row["se"] is not None][:_MOST_TERMS]
        blocks: list[Block] = [Heading(say("report.risk_terms"))]
        if shown:
            picture = Picture.of("coefficients", draw.odds_ratios(shown, say), say, method=shown[0]["method"])
            blocks.append(picture)
        if curves := self._curves():
            low = [row["x"] for row in curves if row["is_low_risk"] and row["model"] == curves[0]["model"]]
            name = self._name(curves[0]["term"])
            blocks.append(Picture.of("spline", draw.spline(curves, name, say), say, name=name))
            if low and self.dataset == "survey":
                method = say(f"report_label.{curves[0]['model']}").lower()
                blocks.append(Prose(say("report.low_risk", method=method, name=name, low=min(low), high=max(low))))
        ratios = dict.fromkeys(_RATIOS, HUNDREDTHS)
        columns = {"factor": TEXT, "estimate": THOUSANDTHS, "se": THOUSANDTHS, "p_value": P_VALUE, **ratios}
        return [
            *blocks,
            Table.of("coefficients", shown, say, None if self.dataset == "survey" else 0, **columns),
            Table.of("all_coefficients", terms, say, 0, method=TEXT, **columns),
        ]

    def _per_step(self, row: Row) -> Row:
        """One unit of the margin is the whole full mark, which no pupil gains. A tenth is shown."""
        if (self.dataset, row["term"]) != ("school", "usual_margin"):
            return row
        scaled = {name: row[name] and row[name] / 10 for name in ("estimate", "se")}
        return row | scaled | {name: row[name] and row[name] ** 0.1 for name in _RATIOS}

    def _curves(self) -> list[Row]:
        """The sieve's spline, then the default model's curve of the same term."""
        curves = self.rows("risk_curves", "model desc, term, x")
        return [row for row in curves if row["term"] == curves[0]["term"]]

    def _groups(self) -> list[Block]:
        say = self.say
        groups = [
            {**row, "group": self._group_name(row)}
            for row in self.rows("risk_group_errors", "attribute desc, group_name", model="additive")
            if row["n"] >= FEWEST_SHOWN and (self.dataset == "survey" or row["group_name"] in _CODED_GROUPS)
        ]
        if len(groups) < 2:
            return [Heading(say("report.risk_groups")), Prose(say("report.no_groups"))]
        rates = dict.fromkeys(("fail_rate", "mean_risk", "false_alarm_rate", "miss_rate"), PERCENT)
        return [
            Heading(say("report.risk_groups")),
            Prose(sentences(_unequal_errors(groups, say) or [say("report.errors_alike")], say)),
            Picture.of("group_errors", draw.group_errors(groups, say), say),
            Table.of("group_errors", groups, say, None, group=TEXT, n=COUNT, **rates),
        ]

    def _group_name(self, row: Row) -> str:
        name = str(row["group_name"])
        if self.dataset == "survey":
            return self._name(f"{row['attribute']}={name}")
        return self.say(f"report_label.{name}")

    def _name(self, term: str) -> str:
        """The school's predictors are the product's own, and have words. A survey's are its questions."""
        column, _, level = term.partition("=")
        if self.dataset == "school" and not column.startswith(("(", "bs(")):
            column = self.say(f"report_term.{column}")
        level = self.say("report_term.blank") if level == "(blank)" else level
        return f"{column}{self.say('common.colon')}{level}" if level else column


def _unequal_errors(groups: list[Row], say: Wording) -> list[str]:
    """Where two groups' intervals do not meet, and the gap is large enough to matter."""
    found = []
    for rate in draw.ERROR_RATES:
        for rows in grouped([row for row in groups if row[rate] is not None], "attribute").values():
            worst = max(rows, key=lambda row: row[f"{rate}_low"])
            best = min(rows, key=lambda row: row[f"{rate}_high"])
            if worst[f"{rate}_low"] > best[f"{rate}_high"] and worst[rate] - best[rate] >= _NOTABLE_GAP:
                shares = {"high": percent(worst[rate]), "low": percent(best[rate])}
                found.append(say(f"report.unequal_{rate}", worst=worst["group"], best=best["group"], **shares))
    return found
