unit_tests:
  - name: a_history_holds_only_earlier_results
    description: Only a pupil with no earlier score is compared with other subjects of the same period.
    model: pupil_histories
    given:
      - input: ref('school_terms')
        rows: [{school_id: s, is_ranked: true}]
      - input: ref('stg_score_subjects')
        rows: [{school_id: s, subject_no: 1}, {school_id: s, subject_no: 2}, {school_id: s, subject_no: 3}]
      - input: ref('post_pupils')
        rows: [{pupil_no: 7, subject_no: 1}]
      - input: ref('pupil_results')
        format: csv
        rows: |
          pupil_no,subject_no,period,n_scores,sum_capped_z
          7,1,1,2,2
          7,2,1,1,-1
          7,1,2,1,2
          7,2,2,1,0.5
          7,3,2,1,1.5
    expect:
      format: csv
      rows: |
        subject_no,period,own_last,own_earlier,others_last,others_earlier,others_now,pattern
        1,1,,,,,-1,16
        2,1,,,,,1,16
        1,2,1,,-1,,,5
        2,2,-1,,1,,,5
        3,2,,,0,,,4
        1,999999,2,1,1,-1,,15
