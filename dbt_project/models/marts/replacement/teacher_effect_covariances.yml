models:
  - name: teacher_effect_covariances
    description: >-
      One row per ordered pair of a subject's teachers. It gives an interval for any sum or difference of their
      effects.
    data_tests:
      - grain:
          arguments: {columns: [school_id, subject, teacher_id, other_teacher_id]}
      - holds:
          name: teacher_effect_covariances_rule_1
          arguments: {rule: "teacher_id <> other_teacher_id or covariance > 0"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: subject
        data_type: varchar
        description: The subject, by the school's own name for it.
      - name: teacher_id
        data_type: varchar
        description: The teacher.
      - name: other_teacher_id
        data_type: varchar
        description: The other teacher, or the same one.
      - name: covariance
        data_type: double
        description: The covariance of the errors of their two effects.
