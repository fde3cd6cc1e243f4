models:
  - name: backtest_predictions
    description: >-
      One row per method, way of holding out, target and held-out class, subject and term. A handover gives a row for
      each teacher.
    data_tests:
      - grain:
          arguments: {columns: [school_id, model, holdout, target, term, class_id, subject, teacher_id, estimate, actual]}
      - holds:
          name: backtest_predictions_rule_1
          arguments: {rule: "isfinite(predicted) and isfinite(actual)"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: model
        data_type: varchar
        description: '`default`, `forest`, or what schools do: rank by `class_mean` or by `class_mean_change`.'
      - name: holdout
        data_type: varchar
        description: '`classes`, in five folds, or `latest_term`.'
      - name: fold
        data_type: integer
        description: The fold of the class, where classes are held out.
      - name: target
        data_type: varchar
        description: >-
          `gain`, or for the placebo `earlier_gain`: that of the same pupils in the term before they met this teacher.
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
      - name: is_new_pair
        data_type: boolean
        description: Most of the pupils have this teacher for the first time.
      - name: n_students
        data_type: integer
        description: Pupils with earlier scores. It weights the row.
      - name: estimate
        data_type: double
        description: The method's figure for the teacher, from a fit that did not see this class.
      - name: predicted
        data_type: double
        description: The estimate, less that fit's mean over the held-out classes of the same term, paper and campus.
      - name: actual
        data_type: double
        description: The result less the baseline of that fit, centred in the same way. It is the same for every method.
