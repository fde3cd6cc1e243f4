models:
  - name: forest_rankings
    description: One row per current class, subject and candidate, by the paper's method. It has no measure of doubt.
    data_tests:
      - grain:
          arguments: {columns: [school_id, class_id, subject, candidate_id]}
      - holds:
          name: forest_rankings_rule_1
          arguments: {rule: "contribution is null or isfinite(contribution)"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: class_id
        data_type: varchar
        description: The class. An id holds for one school year.
      - name: class_name
        data_type: varchar
        description: The class's name, or its id if it has none.
      - name: subject
        data_type: varchar
        description: The subject, by the school's own name for it.
      - name: candidate_id
        data_type: varchar
        description: The candidate.
      - name: candidate_name
        data_type: varchar
        description: The candidate's name. Names repeat; the id does not.
      - name: rank
        data_type: integer
        description: By contribution. Candidates without scores come last.
      - name: baseline_z
        data_type: double
        description: The first stage's prediction for the class. Null if it has no scores in the subject.
      - name: current_z
        data_type: double
        description: The class mean in the latest term with scores, on the file's own Z where there is one.
      - name: t_concurrent_z
        data_type: double
        description: The mean of mean_z over the teacher's other classes, on the file's own Z.
      - name: t_n_class_cur
        data_type: integer
        description: The candidate's classes in this subject in that term.
      - name: t_n_class_hist
        data_type: integer
        description: Those in earlier terms.
      - name: contrib_rf
        data_type: double
        description: The random forest's prediction of the residual.
      - name: contrib_gb
        data_type: double
        description: The same from gradient boosting.
      - name: contribution
        data_type: double
        description: Their mean. Null for a candidate without scores.
      - name: predicted_z
        data_type: double
        description: baseline_z + contribution.
      - name: vs_current
        data_type: double
        description: predicted_z - current_z.
      - name: current_classes
        data_type: varchar
        description: The names of the classes taught now.
