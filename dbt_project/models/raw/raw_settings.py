from staffroom.inputs.tables import settings_table


def model(dbt, session):
    return settings_table(session)
