models:
  - name: stg_settings
    description: One row, with the settings in force.
  - name: stg_column_aliases
    description: One row per row of the seed, or of the user's replacement.
  - name: stg_chinese_names
    description: One row, with the Chinese name of each column and each kind of input.
  - name: stg_subject_aliases
    description: One row per name of a known subject.
    data_tests:
      - grain: {arguments: {columns: [alias]}}
  - name: stg_value_words
    description: One row per field and word.
  - name: stg_exam_kinds
    description: One row per word that gives an exam's role.
  - name: stg_attendance_kinds
    description: One row per word that gives an event's category.
  - name: stg_type_names
    description: One row per file and type code. The school's own lookup wins, then the folder's, then the seed.
    data_tests:
      - grain: {arguments: {columns: [file_id, kind_code]}}
  - name: stg_term_spellings
    description: One row per spelling of a term.
  - name: stg_subject_spellings
    description: One row per school and spelling of a subject.
    data_tests:
      - grain: {arguments: {columns: [school_id, spelling]}}
  - name: stg_class_ids
    description: >-
      One row per school year and way of naming a class or elective group, with the id that all files use for it.
    data_tests:
      - grain: {arguments: {columns: [school_id, school_year, spelling]}}
  - name: stg_pupil_ids
    description: One row per way in which a file names a pupil by more than a student_id, with the id that it stands for.
    data_tests:
      - grain: {arguments: {columns: [pupil_key]}}
  - name: stg_teacher_ids
    description: One row per name and subject that the teaching files give without an id. The id is null for namesakes.
    data_tests:
      - grain: {arguments: {columns: [school_id, teacher_name, subject]}}
  - name: stg_files
    description: One row per file or sheet, with the school of its rows that name none.
    data_tests:
      - grain: {arguments: {columns: [file_id]}}
  - name: stg_students
    description: One row per row of the students files, cleaned. `left_out` says why a row is not used.
  - name: stg_enrolment
    description: One row per row of the enrolment files, cleaned. `left_out` says why a row is not used.
  - name: stg_teaching
    description: One row per row of the teaching files, cleaned. `left_out` says why a row is not used.
  - name: stg_teachers
    description: One row per row of the teachers files, cleaned. `left_out` says why a row is not used.
  - name: stg_attendance
    description: One row per row of the attendance files, cleaned. `left_out` says why a row is not used.
  - name: stg_spending
    description: One row per row of the spending files, cleaned. `left_out` says why a row is not used.
  - name: stg_scores
    description: One row per row of the scores files, cleaned. `left_out` says why a row is not used.
  - name: stg_score_headings
    description: One row per heading, cleaned, with its role, date, paper and its exam's place in the term.
    data_tests:
      - grain: {arguments: {columns: [heading_key]}}
  - name: stg_score_subjects
    description: One row per school and subject with scores, and its number.
  - name: stg_score_pupils
    description: One row per way in which a scores file names a pupil, with the id that it stands for.
    data_tests:
      - grain: {arguments: {columns: [naming_key]}}
  - name: stg_pupils
    description: One row per pupil in a list or on a score row, and its number.
  - name: stg_score_seats
    description: One row per pupil and roll (a term and what score rows say of the class), with the usable scores.
  - name: stg_score_marks
    description: One row per score row, with the faults that it has on its own.
  - name: stg_score_repeats
    description: One row per score row that repeats or contradicts another.
    data_tests:
      - grain: {arguments: {columns: [heading_id, file_row]}}
  - name: stg_latest_terms
    description: One row per school, with its latest term overall, of teaching and of scores.
    data_tests:
      - grain: {arguments: {columns: [school_id]}}
  - name: stg_classes
    description: One row per school, school year and class, from all the files that mention it.
    data_tests:
      - grain: {arguments: {columns: [school_id, school_year, class_id]}}
  - name: stg_row_counts
    description: One row per file, school and reason for leaving rows out. A null reason counts the rest.
    data_tests:
      - grain: {arguments: {columns: [file_id, school_id, reason]}}
  - name: stg_problems
    description: One row per fault of a whole file or school. An error with no school stops every school.
  - name: stg_schools
    description: One row per school that can be built. With none, this model fails and names the causes.
    data_tests:
      - grain: {arguments: {columns: [school_id]}}
