models:
  - name: class_subject_scores
    description: One row per term, class and subject, with its mean z on real papers.
    data_tests:
      - grain:
          arguments: {columns: [school_id, term, class_id, subject]}
      - holds:
          name: class_subject_scores_rule_1
          arguments: {rule: "n_students > 0 and isfinite(mean_z)"}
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
      - name: teacher_id
        data_type: varchar
        description: >-
          The teacher credited with most of the term's exams; the later one if equal. Null if none is listed, or a
          likely placeholder. teaching_credits has every share.
      - name: n_students
        data_type: integer
        description: Pupils with a usable score.
      - name: n_exams
        data_type: integer
        description: Exams that the class sat in this subject.
      - name: mean_z
        data_type: double
        description: >-
          The mean of all its z-scores. A z is from raw scores, within school, year group, exam, subject and paper,
          with the sample SD.
      - name: reported_mean_z
        data_type: double
        description: The mean of the file's own Z on the same rows, which may be standardised within other groups.
