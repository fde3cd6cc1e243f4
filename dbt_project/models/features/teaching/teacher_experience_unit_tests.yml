unit_tests:
  - name: experience_counts_only_earlier_terms
    model: teacher_experience
    given:
      - input: ref('lessons')
        format: csv
        rows: |
          school_id,subject,teacher_id,term_order,class_id,level,is_placeholder
          s,maths,t,20231,7,10,false
          s,maths,t,20232,7,10,false
          s,maths,t,20232,8,10,false
          s,maths,t,20232,9,12,false
          s,maths,t,20221,6,11,true
          s,maths,t,20241,1,11,false
          s,maths,t,20241,2,11,false
    expect:
      format: csv
      rows: |
        term,t_n_class_cur,t_n_class_hist,t_n_term,t_pct_grade_10,t_pct_grade_11,t_pct_grade_12
        2023-2024-1,1,0,0,0,0,0
        2023-2024-2,3,1,1,1,0,0
        2024-2025-1,2,3,2,0.75,0,0.25
