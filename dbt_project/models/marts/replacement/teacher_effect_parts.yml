models:
  - name: teacher_effect_parts
    description: >-
      One row per teacher, subject and line of the sum that gives the effect: a class in a term, or the closing
      adjustment.
    data_tests:
      - grain:
          arguments: {columns: [school_id, teacher_id, subject, line]}
      - holds:
          name: teacher_effect_parts_rule_1
          arguments: {rule: "kind = 'adjustment' or isfinite(weight)"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: teacher_id
        data_type: varchar
        description: The teacher.
      - name: subject
        data_type: varchar
        description: The subject, by the school's own name for it.
      - name: kind
        data_type: varchar
        description: >-
          `class`, or `adjustment` for the doubt about the variances and the step to the average of the subject's
          current teachers.
      - name: term
        data_type: varchar
        description: The term, as 2018-2019-1.
      - name: class_id
        data_type: varchar
        description: The class. An id holds for one school year.
      - name: class_name
        data_type: varchar
        description: The class's name, or its id if it has none.
      - name: line
        data_type: bigint
        description: The order of the lines.
      - name: n_students
        data_type: integer
        description: Pupils who had another score to be compared with.
      - name: has_earlier_scores
        data_type: boolean
        description: False where most of them were compared with their other subjects instead.
      - name: from_scores_z
        data_type: double
        description: What those scores alone predict.
      - name: expected_z
        data_type: double
        description: >-
          That, plus what the year group, the campus, the class's other subjects and any other teacher of it add.
      - name: actual_z
        data_type: double
        description: The mean of those pupils' results in this teacher's exams, each z capped at 4.
      - name: weight
        data_type: double
        description: >-
          What the class counts for. Weights add up to less than one, which pulls thin evidence towards the average.
      - name: part
        data_type: double
        description: weight * (actual_z - expected_z). The parts add up to the effect.
