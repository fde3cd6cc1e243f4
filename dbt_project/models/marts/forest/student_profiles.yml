models:
  - name: student_profiles
    description: 'One row per current pupil with scores: the paper''s profile.'
    data_tests:
      - grain:
          arguments: {columns: [school_id, student_id]}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: student_id
        data_type: varchar
        description: The pupil.
      - name: pc1
        data_type: double
        description: Principal component 1 of the scaled features.
      - name: pc2
        data_type: double
        description: Principal component 2 of the scaled features.
      - name: pc3
        data_type: double
        description: Principal component 3 of the scaled features.
      - name: pc4
        data_type: double
        description: Principal component 4 of the scaled features.
      - name: pc5
        data_type: double
        description: Principal component 5 of the scaled features.
      - name: pc6
        data_type: double
        description: Principal component 6 of the scaled features.
      - name: pc7
        data_type: double
        description: Principal component 7 of the scaled features.
      - name: pc8
        data_type: double
        description: Principal component 8 of the scaled features.
      - name: cluster
        data_type: integer
        description: The K-means group, from 1 for the strongest.
      - name: cluster_label
        data_type: varchar
        description: 优等生, 中等生, 偏文科, 偏理科 or 后进生, from the group's centre. Groups may share a name.
