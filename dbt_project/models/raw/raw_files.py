from staffroom.inputs.tables import files_table


def model(dbt, session):
    # The readers take these seeds from their files, so that they can start before dbt does.
    dbt.ref("column_aliases")
    dbt.ref("subject_aliases")
    return files_table(session, dbt.ref("raw_settings"))
