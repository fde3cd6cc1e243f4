models:
  - name: teaching_credits
    description: One row per term, class, subject and credited teacher.
    data_tests:
      - grain:
          arguments: {columns: [school_id, term, class_id, subject, teacher_id]}
      - holds:
          name: teaching_credits_rule_1
          arguments: {rule: "share > 0 and share <= 1"}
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
      - name: subject
        data_type: varchar
        description: The subject, by the school's own name for it.
      - name: teacher_id
        data_type: varchar
        description: The teacher.
      - name: teacher_name
        data_type: varchar
        description: The teacher's name. Names repeat; the id does not.
      - name: share
        data_type: double
        description: The teacher's part of the term's exams, from 0 to 1.
      - name: n_exams
        data_type: integer
        description: Exams in which the teacher has a part.
