models:
  - name: rows_left_out
    description: One row per file, school and reason for leaving rows out.
    data_tests:
      - grain: {arguments: {columns: [file_id, school_id, kind]}}
  - name: findings_on_inputs
    description: One row per finding about values, dates and absent inputs.
  - name: findings_on_classes
    description: One row per finding about pupils and their classes.
  - name: findings_on_forest
    description: One row per finding of the paper's method.
  - name: findings_on_teaching
    description: One row per finding about who is credited.
