unit_tests:
  - name: subject_features_are_of_pupils_who_are_still_here
    model: student_subject_features
    given:
      - input: ref('z_scores')
        format: csv
        rows: |
          pupil_no,paper_id,z
          1,1,0
          1,2,1
          1,3,2
          1,4,
          2,1,-1
          3,1,1
      - input: ref('papers')
        format: csv
        rows: |
          paper_id,subject_no
          1,1
          2,1
          3,1
          4,1
      - input: ref('stg_score_subjects')
        rows: [{subject_no: 1, subject: 数学}]
      - input: ref('stg_pupils')
        rows: [{pupil_no: 1, student_id: a}, {pupil_no: 2, student_id: b}, {pupil_no: 3, student_id: gone}]
      - input: ref('current_pupils')
        format: csv
        rows: |
          pupil_no,has_left
          1,false
          2,false
          3,true
    expect:
      format: csv
      rows: |
        student_id,n_scores,avg_z,std_z
        a,3,1,1
        b,1,-1,

  - name: what_is_unknown_about_a_pupil_is_null
    model: student_features
    given:
      - input: ref('current_pupils')
        format: csv
        rows: |
          school_id,student_id,term_order,class_id,has_left
          s,a,20241,1,false
          s,b,20241,waiting,false
          s,gone,20241,1,true
      - input: ref('stg_classes')
        format: csv
        rows: |
          school_id,school_year,class_id,is_class
          s,2024,1,true
          s,2024,waiting,false
      - input: ref('student_subject_features')
        format: csv
        rows: |
          school_id,student_id,subject,avg_z
          s,a,数学,1
          s,a,日语,0
      - input: ref('subjects')
        rows:
          - {school_id: s, subject: 数学, subject_key: maths}
          - {school_id: s, subject: 日语, subject_key: 日语}
      - input: ref('attendance_counts')
        rows: [{school_id: s, student_id: a, n_late: 2}]
      - input: ref('stg_schools')
        rows: [{school_id: s}]
      - input: ref('stg_spending')
        format: sql
        rows: |
          select 's' as school_id, 'a' as student_id, unnest([2, 4, 6, -100]) as spent,
              unnest([null, null, null, 'not_spending']) as left_out
    expect:
      format: csv
      rows: |
        student_id,class_id,avg_z_maths,avg_z_physics,avg_z,n_late,spending_count,spending_total,spending_std
        a,1,1,,0.5,2,3,12,2
        b,,,,,,,,
