models:
  - name: replacement_rankings
    description: 'One row per current class, subject and candidate: who should take the class from the next exam on.'
    data_tests:
      - grain:
          arguments: {columns: [school_id, class_id, subject, candidate_id]}
      - holds:
          name: replacement_rankings_rule_1
          arguments: {rule: "candidate_id is distinct from incumbent_id"}
      - holds:
          name: replacement_rankings_rule_2
          arguments: {rule: "contribution_low < contribution and contribution < contribution_high"}
      - holds:
          name: replacement_rankings_rule_3
          arguments: {rule: "p_best between 0 and 1 and verdict in ('clear', 'leaning', 'tie')"}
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
      - name: incumbent_id
        data_type: varchar
        description: Today's teacher, or the one with the largest share. Null if none is listed.
      - name: candidate_id
        data_type: varchar
        description: The candidate.
      - name: candidate_name
        data_type: varchar
        description: The candidate's name. Names repeat; the id does not.
      - name: rank
        data_type: integer
        description: By contribution. Equal estimates share a rank.
      - name: baseline_z
        data_type: double
        description: >-
          The class's expected mean z from the next exam on, with the subject's average teacher. Null if it has no
          scores, or the subject has no exams.
      - name: current_z
        data_type: double
        description: The class's mean z this term. Before the term's first exam, the mean of its pupils' latest results.
      - name: contribution
        data_type: double
        description: The candidate's effect, from teacher_effects.
      - name: contribution_low
        data_type: double
        description: The lower end of its 90% interval.
      - name: contribution_high
        data_type: double
        description: The upper end of its 90% interval.
      - name: predicted_z
        data_type: double
        description: baseline_z + contribution.
      - name: vs_current
        data_type: double
        description: predicted_z - current_z. It includes the return of a lucky or unlucky result towards the baseline.
      - name: vs_incumbent
        data_type: double
        description: The candidate's effect less the incumbent's. Null if none is listed, or a likely placeholder.
      - name: vs_incumbent_low
        data_type: double
        description: The lower end of its 90% interval.
      - name: vs_incumbent_high
        data_type: double
        description: The upper end of its 90% interval.
      - name: p_best
        data_type: double
        description: The probability of being the best of these candidates.
      - name: verdict
        data_type: varchar
        description: >-
          For the whole ranking: `clear` if the first candidate's p_best is 0.8 or more, `leaning` from 0.5, else
          `tie`. Also `tie` with one candidate, a shared first rank, or no sign that teachers differ.
      - name: basis
        data_type: varchar
        description: >-
          `scores`, or `prior` for a teacher with no credited class, who is taken to be average with wide doubt.
      - name: n_classes
        data_type: integer
        description: Classes behind the estimate. A class counts once for each school year.
      - name: current_load
        data_type: integer
        description: Classes taught now, in all subjects.
      - name: max_classes
        data_type: integer
        description: The limit in the teachers file, if any.
      - name: current_classes
        data_type: varchar
        description: The names of the classes taught now.
      - name: same_grade
        data_type: boolean
        description: The candidate teaches in this grade now.
      - name: same_campus
        data_type: boolean
        description: The candidate teaches on this campus now. Null if either campus is unknown.
