models:
  - name: class_profiles
    description: One row per class of the latest term with scores, and feature of the paper's class profile.
    data_tests:
      - grain:
          arguments: {columns: [school_id, class_id, feature]}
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
      - name: feature
        data_type: varchar
        description: mean_pc1 to sd_pc8, a group's name for its share of the class, or n_students.
      - name: value
        data_type: double
        description: Its value.
