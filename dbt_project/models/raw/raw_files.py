from staffroom.inputs.tables import files_table


def model(dbt, session):
    return files_table(session, dbt.ref("raw_settings"), dbt.ref("stg_column_aliases"), dbt.ref("stg_subject_aliases"))
