unit_tests:
  - name: a_class_mean_is_over_all_its_scores
    description: Pupils in no class are in no mean, and a class with no credited teacher keeps its row.
    model: class_subject_scores
    given:
      - input: ref('class_papers')
        format: csv
        rows: |
          school_id,term_order,subject,class_id,exam,n_scores,sum_z,n_reported,sum_reported_z
          s,20241,maths,1,mid,2,2,2,0
          s,20241,maths,1,final,2,-1,0,
          s,20241,maths,2,mid,1,-2,0,
          s,20241,maths,,mid,1,5,0,
      - input: ref('pupil_results')
        format: csv
        rows: |
          term_order,subject_no,place_id,pupil_no
          20241,1,1,1
          20241,1,1,1
          20241,1,1,2
          20241,1,2,3
      - input: ref('places')
        rows: [{school_id: s, place_id: 1, class_id: "1"}, {school_id: s, place_id: 2, class_id: "2"}]
      - input: ref('stg_score_subjects')
        rows: [{school_id: s, subject_no: 1, subject: maths}]
      - input: ref('term_credits')
        format: csv
        rows: |
          school_id,term_order,subject,class_id,teacher_id,is_main
          s,20241,maths,1,major,true
          s,20241,maths,1,minor,false
      - input: ref('stg_classes')
        rows:
          - {school_id: s, school_year: 2024, class_id: "1", class_name: 高二(01)}
          - {school_id: s, school_year: 2023, class_id: "1", class_name: 高一(01)}
    expect:
      format: csv
      rows: |
        term,class_id,class_name,teacher_id,n_students,mean_z,reported_mean_z
        2024-2025-1,1,高二(01),major,2,0.25,0
        2024-2025-1,2,,,1,-2,

  - name: a_class_cannot_change_its_own_leave_one_out_row
    description: >-
      The schools differ only in the scores of class 1. Its own row is the same in both, while those of the teacher's
      other classes change. For the strict figure, class 2 has the marks 1, 2 and class 3 has 3, 4, 5, doubled in `after`.
    model: teacher_concurrent_stats
    given:
      - input: ref('class_subject_scores')
        format: csv
        rows: |
          school_id,term,subject,class_id,teacher_id,mean_z
          before,2024-2025-1,maths,1,t,0
          before,2024-2025-1,maths,2,t,1
          before,2024-2025-1,maths,3,other,3
          after,2024-2025-1,maths,1,t,-9
          after,2024-2025-1,maths,2,t,1
          after,2024-2025-1,maths,3,other,3
      - input: ref('class_papers')
        format: csv
        rows: |
          school_id,term_order,subject,paper_id,cohort,class_id,n_scores,sum_z,sum_z_squared
          before,20241,maths,1,c,1,2,0,2
          before,20241,maths,1,c,2,2,3,5
          before,20241,maths,1,c,3,3,12,50
          after,20241,maths,2,c,1,2,-18,164
          after,20241,maths,2,c,2,2,6,20
          after,20241,maths,2,c,3,3,24,200
      - input: ref('teacher_experience')
        rows: []
    expect:
      format: csv
      rows: |
        school_id,class_id,t_concurrent_z,t_concurrent_z_strict
        before,1,1,-0.948683
        after,1,1,-0.948683
        before,2,0,-0.996546
        after,2,-9,-1.079985
        before,3,,
        after,3,,
