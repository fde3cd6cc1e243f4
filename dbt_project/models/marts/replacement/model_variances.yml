models:
  - name: model_variances
    description: One row per school and source of variation in class results.
    data_tests:
      - grain:
          arguments: {columns: [school_id, component]}
      - holds:
          name: model_variances_rule_1
          arguments: {rule: "isfinite(sd) and sd > 0"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: component
        data_type: varchar
        description: >-
          teacher, drift, class_term, class_subject, cell, campus_subject, no_earlier_score, teacher_intake or
          unknown_teacher.
      - name: sd
        data_type: double
        description: Its SD, on a term's mean z.
      - name: teachers_differ
        data_type: boolean
        description: Whether this school's data show that teachers differ at all, at the 5% level.
      - name: repeat_factor
        data_type: double
        description: The part of an effect that shows again when a teacher keeps a class for another term.
