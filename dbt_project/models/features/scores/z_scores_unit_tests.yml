unit_tests:
  - name: z_is_taken_within_paper_and_year_group
    description: >-
      The file's own Z is used only where there is no raw score, and a suspect zero moves nobody else's z.
    model: z_scores
    given:
      - input: ref('placed_scores')
        format: csv
        rows: |
          file_id,file_row,student_id,paper_id,cohort,score,reported_z
          1,1,a,1,senior,60,9
          1,2,b,1,senior,70,
          1,3,c,1,senior,80,
          1,4,z only,1,senior,,0.5
          1,5,suspect,1,senior,0,
          1,6,d,1,junior,100,
          1,7,e,1,junior,120,
          1,8,f,1,junior,140,
          1,9,alone,2,senior,50,
          1,10,no year group,1,,70,1
      - input: ref('suspect_scores')
        format: sql
        rows: "select 1 as file_id, 5 as file_row, {'reason': 'zero_not_taken', 'example': '0'} as left_out"
    expect:
      format: csv
      rows: |
        student_id,z
        a,-1
        b,0
        c,1
        z only,0.5
        suspect,
        d,-1
        e,0
        f,1
        alone,
        no year group,
