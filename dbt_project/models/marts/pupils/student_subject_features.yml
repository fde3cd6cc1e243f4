models:
  - name: student_subject_features
    description: One row per current pupil and subject sat, over all terms.
    data_tests:
      - grain:
          arguments: {columns: [school_id, student_id, subject]}
      - holds:
          name: student_subject_features_rule_1
          arguments: {rule: "isfinite(avg_z)"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: student_id
        data_type: varchar
        description: The pupil.
      - name: subject
        data_type: varchar
        description: The subject, by the school's own name for it.
      - name: n_scores
        data_type: integer
        description: Real papers sat.
      - name: avg_z
        data_type: double
        description: Their mean z.
      - name: std_z
        data_type: double
        description: Their sample SD. Null with one paper.
