unit_tests:
  - name: a_ranking_says_how_far_it_can_be_trusted
    description: >-
      One class for each verdict. Equal estimates share a rank, a single candidate wins nothing, and there is no gain
      over an incumbent who is not listed.
    model: replacement_rankings
    given:
      - input: ref('posts')
        format: sql
        rows: |
          select 's' as school_id, 'maths' as subject, 'c' as cohort, null::varchar as campus, false as is_placeholder,
              class_id as class_name, *
          from (values
              ('clear', 1, ['now'], [1.0]), ('leaning', 2, ['now'], [1.0]), ('equal', 3, [], []), ('single', 4, [], [])
          ) as posts (class_id, pool_id, incumbent_ids, incumbent_weights)
      - input: ref('best_pick_chances')
        format: csv
        rows: |
          pool_id,candidate_id,p_best
          1,good,0.8
          1,plain,0.2
          2,good,0.79
          2,plain,0.21
          3,plain,0.5
          3,twin,0.5
          4,good,1
      - input: ref('teacher_effects')
        format: csv
        rows: |
          school_id,subject,teacher_id,effect,effect_se
          s,maths,now,-0.1,0.1
          s,maths,good,0.2,0.1
          s,maths,plain,0,0.1
          s,maths,twin,0,0.1
      - input: ref('teacher_effect_covariances')
        format: csv
        rows: |
          school_id,subject,teacher_id,other_teacher_id,covariance
          s,maths,now,now,0.01
          s,maths,now,good,0.005
          s,maths,now,plain,-0.01
      - input: ref('model_variances')
        rows: [{school_id: s, component: teacher, teachers_differ: true}]
      - input: ref('class_baselines')
        format: csv
        rows: |
          school_id,subject,class_id,baseline_z,current_z
          s,maths,clear,-0.5,-0.6
          s,maths,leaning,0,0
          s,maths,equal,,
          s,maths,single,0,0
      - input: ref('staff')
        format: csv
        rows: |
          school_id,subject,teacher_id
          s,maths,good
          s,maths,plain
          s,maths,twin
    expect:
      format: csv
      rows: |
        class_id,candidate_id,rank,predicted_z,vs_current,vs_incumbent,vs_incumbent_low,verdict
        clear,good,1,-0.3,0.3,0.3,0.135515,clear
        clear,plain,2,-0.5,0.1,0.1,-0.228971,clear
        leaning,good,1,0.2,0.2,0.3,0.135515,leaning
        leaning,plain,2,0,0,0.1,-0.228971,leaning
        equal,plain,1,,,,,tie
        equal,twin,1,,,,,tie
        single,good,1,0.2,0.2,,,tie
