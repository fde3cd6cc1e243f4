models:
  - name: build_info
    description: One row that marks the file as a Staffroom warehouse.
    data_tests:
      - grain:
          arguments: {columns: [format_version]}
    columns:
      - name: format_version
        data_type: integer
        description: The version of the published tables.
      - name: settings
        data_type: varchar
        description: The settings in force, as JSON.
      - name: published_tables
        data_type: varchar[]
        description: The tables that a build replaces. Any others in the file are its users', and are kept.
