from staffroom.replacement.tables import backtest_table


def model(dbt, session):
    return backtest_table(
        session,
        dbt.ref("school_terms").filter("runs_backtest"),
        split_cells=dbt.ref("split_cells"),
        cells=dbt.ref("cells"),
        fold_statistics=dbt.ref("fold_statistics"),
        cell_teachers=dbt.ref("cell_teachers"),
        teacher_subjects=dbt.ref("teacher_subjects"),
    )
