unit_tests:
  - name: z_is_taken_within_paper_and_year_group
    description: >-
      The file's own Z is used only where there is no raw score (row 4), a suspect zero (5) moves nobody else's z,
      and a pupil who sat alone (9) has none.
    model: z_scores
    given:
      - input: ref('placed_scores')
        format: csv
        rows: |
          heading_id,file_row,paper_id,cohort_no,score,reported_z
          1,1,1,1,60,9
          1,2,1,1,70,
          1,3,1,1,80,
          1,4,1,1,,0.5
          1,5,1,1,0,
          1,6,1,2,100,
          1,7,1,2,120,
          1,8,1,2,140,
          2,9,2,1,50,
      - input: ref('suspect_scores')
        rows: [{heading_id: 1, file_row: 5}]
    expect:
      format: csv
      rows: |
        file_row,z
        1,-1
        2,0
        3,1
        4,0.5
        5,
        6,-1
        7,0
        8,1
        9,
