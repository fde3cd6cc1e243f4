models:
  - name: replacement_fit
    description: >-
      The teacher model of every school. Each row fills one struct column: one row of one output.
  - name: best_pick_chances
    description: One row per pool and candidate.
    data_tests:
      - grain: {arguments: {columns: [pool_id, candidate_id]}}
  - name: post_forecasts
    description: One row per current class and subject whose pupils have scores, with its baseline.
    data_tests:
      - grain: {arguments: {columns: [school_id, class_id, subject]}}
