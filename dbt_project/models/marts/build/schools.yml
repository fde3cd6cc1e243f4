models:
  - name: schools
    description: One row per school that was built. Schools that were left out are in data_issues.
    data_tests:
      - grain:
          arguments: {columns: [school_id]}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: current_term
        data_type: varchar
        description: The latest term in its inputs.
      - name: latest_scored_term
        data_type: varchar
        description: The latest term with a real paper.
      - name: is_ranked
        data_type: boolean
        description: The replacement job is on, and the school has scores and teaching.
      - name: has_earlier_scores
        data_type: boolean
        description: Some credited class has earlier scores to be measured against. Null if no class is credited.
