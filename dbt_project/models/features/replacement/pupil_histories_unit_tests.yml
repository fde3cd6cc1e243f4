unit_tests:
  - name: a_history_holds_only_earlier_results
    description: Only a pupil with no earlier score is compared with other subjects of the same period.
    model: pupil_histories
    given:
      - input: ref('school_terms')
        rows: [{school_id: s, is_ranked: true}]
      - input: ref('post_pupils')
        rows: [{school_id: s, student_id: a, subject: maths}]
      - input: ref('pupil_results')
        format: csv
        rows: |
          school_id,student_id,subject,period,n_scores,sum_capped_z
          s,a,maths,1,2,2
          s,a,art,1,1,-1
          s,a,maths,2,1,2
          s,a,art,2,1,0.5
          s,a,music,2,1,1.5
    expect:
      format: csv
      rows: |
        subject,period,own_last,own_earlier,others_last,others_earlier,others_now,pattern
        maths,1,,,,,-1,16
        art,1,,,,,1,16
        maths,2,1,,-1,,,5
        art,2,-1,,1,,,5
        music,2,,,0,,,4
        maths,999999,2,1,1,-1,,15
