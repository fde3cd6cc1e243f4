from staffroom.inputs.tables import terms_table


def model(dbt, session):
    return terms_table(session, dbt.ref("raw_spellings"))
