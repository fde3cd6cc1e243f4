models:
  - name: forest_importances
    description: One row per teacher feature of the paper's second stage.
    data_tests:
      - grain:
          arguments: {columns: [school_id, feature]}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: feature
        data_type: varchar
        description: A column of teacher_concurrent_stats.
      - name: importance_rf
        data_type: double
        description: Its share of the fit in the random forest.
      - name: importance_gb
        data_type: double
        description: Its share of the fit in gradient boosting.
