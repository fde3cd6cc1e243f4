models:
  - name: forest_residuals
    description: One row per class, subject and credited teacher, in the latest term with scores.
    data_tests:
      - grain:
          arguments: {columns: [school_id, class_id, subject, teacher_id]}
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
      - name: mean_z
        data_type: double
        description: The class mean, on the file's own Z where there is one.
      - name: baseline_z
        data_type: double
        description: The out-of-fold prediction from the class profile.
      - name: residual
        data_type: double
        description: mean_z - baseline_z.
      - name: t_concurrent_z
        data_type: double
        description: The mean of mean_z over the teacher's other classes, on the file's own Z.
      - name: test_rf
        data_type: double
        description: The random forest's prediction of the residual. Null outside the test quarter.
      - name: test_gb
        data_type: double
        description: The same from gradient boosting.
