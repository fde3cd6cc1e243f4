from staffroom.forest.tables import forest_table


def model(dbt, session):
    return forest_table(
        session,
        dbt.ref("school_terms").filter("runs_forest"),
        subject_traits=dbt.ref("forest_subject_traits"),
        pupil_traits=dbt.ref("forest_pupil_traits"),
        members=dbt.ref("forest_members"),
        cells=dbt.ref("forest_cells"),
        teachers=dbt.ref("forest_teachers"),
        splits=dbt.ref("splits"),
    )
