models:
  - name: replacement_fit
    description: >-
      The teacher model of every school. Each row fills one struct column: one row of one output.
  - name: backtest_fit
    description: The teacher model again for each split, packed in the same way.
  - name: forest_fit
    description: The paper's method for each school and split, packed in the same way.
  - name: held_out_cells
    description: One row per split, held-out cell and target, with the gain over that split's baseline.
    data_tests:
      - grain: {arguments: {columns: [split, cell_id, target]}}
  - name: best_pick_chances
    description: One row per pool and candidate.
    data_tests:
      - grain: {arguments: {columns: [pool_id, candidate_id]}}
  - name: post_forecasts
    description: One row per current class and subject whose pupils have scores, with its baseline.
    data_tests:
      - grain: {arguments: {columns: [school_id, class_id, subject]}}
