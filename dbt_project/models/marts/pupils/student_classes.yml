models:
  - name: student_classes
    description: 'One row per term and pupil: the home class that the pupil was placed in, and on what grounds.'
    data_tests:
      - grain:
          arguments: {columns: [school_id, term, student_id]}
      - holds:
          name: student_classes_rule_1
          arguments: {rule: "(class_id is null) = (source is null)"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: term
        data_type: varchar
        description: The term, as 2018-2019-1.
      - name: student_id
        data_type: varchar
        description: The pupil.
      - name: class_id
        data_type: varchar
        description: The home class. Null where it is not known; no teacher is then credited.
      - name: source
        data_type: varchar
        description: >-
          Stated in `enrolment`, `students` or `scores`; or carried back on `attendance`, `sheets` or `settings`.
