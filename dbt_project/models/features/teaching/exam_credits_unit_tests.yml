unit_tests:
  - name: an_exam_counts_for_whoever_taught_before_it
    description: >-
      In class 1 the teacher changes two days after the midterm, in class 2 two days before it. Class 3 is shared,
      class 4 has a placeholder, and class 5 has a handover but no exam date.
    model: exam_credits
    given:
      - input: ref('class_papers')
        format: csv
        rows: |
          school_id,term_order,subject,class_id,exam,exam_date,is_entrance
          s,20241,maths,1,entrance,2024-09-01,true
          s,20241,maths,1,mid,2024-11-06,false
          s,20241,maths,1,final,2025-01-14,false
          s,20241,maths,2,mid,2024-11-06,false
          s,20241,maths,3,mid,,false
          s,20241,maths,4,mid,2024-11-06,false
          s,20241,maths,5,mid,,false
      - input: ref('lessons')
        format: csv
        rows: |
          school_id,term_order,subject,class_id,teacher_id,from_date,to_date,weight,is_placeholder
          s,20241,maths,1,old,,2024-11-07,1,false
          s,20241,maths,1,new,2024-11-08,,1,false
          s,20241,maths,2,old,,2024-11-03,1,false
          s,20241,maths,2,new,2024-11-04,,1,false
          s,20241,maths,3,major,,,3,false
          s,20241,maths,3,minor,,,1,false
          s,20241,maths,4,anyone,,,1,true
          s,20241,maths,5,old,,2024-11-07,1,false
          s,20241,maths,5,new,2024-11-08,,1,false
    expect:
      format: csv
      rows: |
        class_id,exam,teacher_id,share
        1,mid,old,1
        1,mid,new,0
        1,final,old,0
        1,final,new,1
        2,mid,old,1
        2,mid,new,0
        3,mid,major,0.75
        3,mid,minor,0.25
        4,mid,anyone,0
        5,mid,old,0
        5,mid,new,0
