models:
  - name: backtest_verdicts
    description: 'One row per school: what its backtest says of the default ranking.'
    data_tests:
      - grain:
          arguments: {columns: [school_id]}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: verdict
        data_type: varchar
        description: >-
          `confirmed`, `overstated`, `understated`, `unconfirmed`, `contradicted`, `placebo_failed` or
          `too_little_data`.
      - name: slope
        data_type: double
        description: The forecast slope on held-out classes with a new teacher. 1 is unbiased, and 0 is no skill.
      - name: slope_low
        data_type: double
        description: The lower end of its 90% interval.
      - name: slope_high
        data_type: double
        description: The upper end of its 90% interval.
      - name: n
        data_type: integer
        description: The held-out cells.
