models:
  - name: teacher_concurrent_stats
    description: >-
      One row per term, class and subject that has a credited teacher: the paper's leave-one-out features of that
      teacher. They mostly reflect the intake of the other classes, so the default ranking does not use them.
    data_tests:
      - grain:
          arguments: {columns: [school_id, term, class_id, subject]}
      - holds:
          name: teacher_concurrent_stats_rule_1
          arguments: {rule: "t_n_class_cur >= 1"}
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
      - name: t_concurrent_z
        data_type: double
        description: >-
          The mean of mean_z over the teacher's other classes in this subject and term. Null with no other class.
      - name: t_concurrent_z_std
        data_type: double
        description: Their sample SD. Null with fewer than two other classes.
      - name: t_concurrent_z_strict
        data_type: double
        description: >-
          The same mean, with the year group's mean and SD also taken without this class, so that not even its raw
          scores can move it.
      - name: t_n_class_cur
        data_type: integer
        description: The teacher's classes in this subject and term, this one included.
      - name: t_n_class_hist
        data_type: integer
        description: Classes taught in this subject in earlier terms.
      - name: t_n_term
        data_type: integer
        description: Earlier terms in which the teacher taught this subject.
      - name: t_pct_grade_1
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 一年级.
      - name: t_pct_grade_2
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 二年级.
      - name: t_pct_grade_3
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 三年级.
      - name: t_pct_grade_4
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 四年级.
      - name: t_pct_grade_5
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 五年级.
      - name: t_pct_grade_6
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 六年级.
      - name: t_pct_grade_7
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 初一.
      - name: t_pct_grade_8
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 初二.
      - name: t_pct_grade_9
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 初三.
      - name: t_pct_grade_10
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 高一.
      - name: t_pct_grade_11
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 高二.
      - name: t_pct_grade_12
        data_type: double
        description: The share of the teacher's earlier class-terms that were in 高三.
