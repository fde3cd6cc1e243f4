from staffroom.inputs.tables import class_names_table


def model(dbt, session):
    return class_names_table(session, dbt.ref("raw_spellings"))
