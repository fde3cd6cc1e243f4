models:
  - name: raw_settings
    description: >-
      One row for the settings and one for each CSV that replaces a seed, as JSON, with any problem in reading it.
  - name: raw_files
    description: >-
      One row per file or sheet in the data folder. Building it lands each new or changed one as text for the raw views.
    data_tests:
      - grain: {arguments: {columns: [file_id]}}
  - name: raw_scores
    description: >-
      One row per row of a scores file, as typed, under the English column names. Its exam, subject and full mark are
      joined in `paper_cells`, and stand apart in raw_score_headings.
  - name: raw_students
    description: One row per row of a students file, as typed, under the English column names.
  - name: raw_enrolment
    description: One row per row of a enrolment file, as typed, under the English column names.
  - name: raw_teaching
    description: One row per row of a teaching file, as typed, under the English column names.
  - name: raw_teachers
    description: One row per row of a teachers file, as typed, under the English column names.
  - name: raw_attendance
    description: One row per row of a attendance file, as typed, under the English column names.
  - name: raw_spending
    description: One row per row of a spending file, as typed, under the English column names.
  - name: raw_exam_types
    description: One row per row of a exam types file, as typed, under the English column names.
  - name: raw_attendance_types
    description: One row per row of a attendance types file, as typed, under the English column names.
  - name: raw_survey
    description: One row per row of a survey file, with its cells as typed.
  - name: raw_score_headings
    description: One row per heading, which is all that a score row says apart from its pupil, sheet and marks.
    data_tests:
      - grain: {arguments: {columns: [heading_key]}}
  - name: raw_spellings
    description: One row per file and way of writing a term, class, grade or day, so that Python parses each once.
  - name: raw_terms
    description: One row per spelling of a term that could be read.
    data_tests:
      - grain: {arguments: {columns: [spelling]}}
  - name: raw_class_names
    description: One row per spelling of a class or grade, with what it says.
    data_tests:
      - grain: {arguments: {columns: [field, spelling]}}
  - name: raw_days
    description: One row per file and spelling of a day, or one for a file whose dates are ambiguous.
    data_tests:
      - grain: {arguments: {columns: [file_id, spelling]}}
