models:
  - name: student_features
    description: >-
      One row per current pupil, with the paper's features. Pupils who have left are not here. Null means unknown,
      never zero; that includes attendance on a campus that keeps no log.
    data_tests:
      - grain:
          arguments: {columns: [school_id, student_id]}
      - holds:
          name: student_features_rule_1
          arguments: {rule: "spending_total > 0"}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: student_id
        data_type: varchar
        description: The pupil.
      - name: class_id
        data_type: varchar
        description: Today's home class. Null for 未分班.
      - name: class_name
        data_type: varchar
        description: The class's name, or its id if it has none.
      - name: grade
        data_type: varchar
        description: The grade, as given or as the class name says.
      - name: campus
        data_type: varchar
        description: The campus, as given or from the class name's prefix. Null if unknown.
      - name: sex
        data_type: varchar
        description: '`male` or `female`.'
      - name: boarder
        data_type: boolean
        description: Whether the pupil boards.
      - name: residence
        data_type: varchar
        description: '`urban`, `rural`, or as typed.'
      - name: avg_z_chinese
        data_type: double
        description: Mean z in Chinese.
      - name: std_z_chinese
        data_type: double
        description: SD of z in Chinese.
      - name: avg_z_maths
        data_type: double
        description: Mean z in maths.
      - name: std_z_maths
        data_type: double
        description: SD of z in maths.
      - name: avg_z_english
        data_type: double
        description: Mean z in English.
      - name: std_z_english
        data_type: double
        description: SD of z in English.
      - name: avg_z_physics
        data_type: double
        description: Mean z in physics.
      - name: std_z_physics
        data_type: double
        description: SD of z in physics.
      - name: avg_z_chemistry
        data_type: double
        description: Mean z in chemistry.
      - name: std_z_chemistry
        data_type: double
        description: SD of z in chemistry.
      - name: avg_z_biology
        data_type: double
        description: Mean z in biology.
      - name: std_z_biology
        data_type: double
        description: SD of z in biology.
      - name: avg_z_history
        data_type: double
        description: Mean z in history.
      - name: std_z_history
        data_type: double
        description: SD of z in history.
      - name: avg_z_geography
        data_type: double
        description: Mean z in geography.
      - name: std_z_geography
        data_type: double
        description: SD of z in geography.
      - name: avg_z_politics
        data_type: double
        description: Mean z in politics.
      - name: std_z_politics
        data_type: double
        description: SD of z in politics.
      - name: avg_z_technology
        data_type: double
        description: Mean z in technology.
      - name: std_z_technology
        data_type: double
        description: SD of z in technology.
      - name: avg_z
        data_type: double
        description: The mean over all subjects sat, each counting once.
      - name: n_late
        data_type: bigint
        description: Late arrivals.
      - name: n_left_early
        data_type: bigint
        description: Early departures.
      - name: n_truancy
        data_type: bigint
        description: Unexcused absences.
      - name: n_uniform
        data_type: bigint
        description: Uniform or badge faults.
      - name: n_excused
        data_type: bigint
        description: Leave that was granted.
      - name: n_exercise
        data_type: bigint
        description: Exercise check-ins; not misconduct.
      - name: n_gate_pass
        data_type: bigint
        description: Passes through the gate; not misconduct.
      - name: n_other
        data_type: bigint
        description: Events of any other kind.
      - name: spending_count
        data_type: integer
        description: Card payments.
      - name: spending_total
        data_type: double
        description: Their sum, as a positive amount.
      - name: spending_mean
        data_type: double
        description: Their mean.
      - name: spending_std
        data_type: double
        description: Their sample SD.
