"""Running the dbt graph, and publishing its marts."""
