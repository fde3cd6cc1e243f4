from staffroom.inputs.tables import days_table


def model(dbt, session):
    return days_table(session, dbt.ref("raw_spellings"), dbt.ref("stg_settings"))
