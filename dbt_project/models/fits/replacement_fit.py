from staffroom.replacement.tables import fit_table


def model(dbt, session):
    return fit_table(
        session,
        dbt.ref("school_terms").filter("runs_replacement"),
        cells=dbt.ref("cells"),
        cell_statistics=dbt.ref("cell_statistics"),
        cell_teachers=dbt.ref("cell_teachers"),
        teacher_subjects=dbt.ref("teacher_subjects"),
        candidate_pools=dbt.ref("candidate_pools"),
    )
