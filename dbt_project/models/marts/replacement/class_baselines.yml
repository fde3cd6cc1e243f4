models:
  - name: class_baselines
    description: One row per current class and subject, also where there is no candidate.
    data_tests:
      - grain:
          arguments: {columns: [school_id, class_id, subject]}
      - holds:
          name: class_baselines_rule_1
          arguments: {rule: "baseline_z is null or isfinite(baseline_z)"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: term
        data_type: varchar
        description: The term, as 2018-2019-1.
      - name: class_id
        data_type: varchar
        description: The class. An id holds for one school year.
      - name: class_name
        data_type: varchar
        description: The class's name, or its id if it has none.
      - name: grade
        data_type: varchar
        description: The grade, as given or as the class name says.
      - name: campus
        data_type: varchar
        description: The campus, as given or from the class name's prefix. Null if unknown.
      - name: subject
        data_type: varchar
        description: The subject, by the school's own name for it.
      - name: incumbent_id
        data_type: varchar
        description: Today's teacher, or the one with the largest share. Null if none is listed.
      - name: incumbents
        data_type: varchar
        description: The name and id of each of today's teachers.
      - name: incumbent_is_placeholder
        data_type: boolean
        description: The listed name is likely a placeholder.
      - name: n_candidates
        data_type: integer
        description: Available teachers of the subject, other than the incumbents.
      - name: n_students
        data_type: integer
        description: Current pupils who take the subject and have a score to forecast from.
      - name: baseline_z
        data_type: double
        description: >-
          The class's expected mean z from the next exam on, with the subject's average teacher. Null if it has no
          scores, or the subject has no exams.
      - name: current_z
        data_type: double
        description: The class's mean z this term. Before the term's first exam, the mean of its pupils' latest results.
