models:
  - name: school_terms
    description: One row per school that is built, with its latest terms and whether it gets rankings.
    data_tests:
      - grain: {arguments: {columns: [school_id]}}
  - name: stated_classes
    description: One row per pupil and term, with the home class that an input states, if any.
  - name: pupil_terms
    description: One row per pupil and term, with the year group (`cohort`) that the nearest known class gives.
  - name: current_pupils
    description: One row per pupil on today's lists, those who have left included.
    data_tests:
      - grain: {arguments: {columns: [school_id, student_id]}}
  - name: class_sightings
    description: One row per current pupil and past occasion on which attendance (occasion 0) or a sheet shows a class.
  - name: class_evidence
    description: One row per current class and past occasion, with where most of its pupils were seen.
    data_tests:
      - grain: {arguments: {columns: [school_id, term_order, current_class_id, evidence, occasion]}}
  - name: carried_classes
    description: One row per current class and past term in which it is confirmed to have been one class.
    data_tests:
      - grain: {arguments: {columns: [school_id, term_order, current_class_id]}}
  - name: pupil_classes
    description: One row per pupil and term, with the stated or carried home class.
    data_tests:
      - grain: {arguments: {columns: [pupil_no, term_order]}}
  - name: papers
    description: One row per school, term, exam, subject, paper and full mark.
    data_tests:
      - grain: {arguments: {columns: [paper_id]}}
  - name: placed_scores
    description: One row per usable score of a pupil in a known year group, with its place.
  - name: seat_places
    description: One row per pupil and roll, with the year group and the class that its scores count for.
    data_tests:
      - grain: {arguments: {columns: [pupil_no, roll_id]}}
  - name: places
    description: >-
      One row per year group, class and classmates, who for a pupil in no class are those of the nearest known one.
  - name: suspect_scores
    description: One row per score that the rest of its paper shows to be no real mark.
    data_tests:
      - grain: {arguments: {columns: [heading_id, file_row]}}
  - name: z_scores
    description: One row per pupil and paper, with its z within the year group. A suspect score has none.
  - name: class_papers
    description: >-
      One row per paper, year group and class, with the sums of its z-scores. A null class holds the unplaced pupils.
    data_tests:
      - grain: {arguments: {columns: [paper_id, cohort, class_id]}}
  - name: likely_placeholders
    description: One row per term, year group, subject and name that is likely a placeholder.
    data_tests:
      - grain: {arguments: {columns: [school_id, term_order, cohort, subject, teacher_id]}}
  - name: lessons
    description: >-
      One row per term, class, subject and spell of a teacher. Dates are null unless they mark a handover.
  - name: exam_credits
    description: One row per class, subject, exam and listed teacher, with the teacher's share of that exam.
    data_tests:
      - grain: {arguments: {columns: [school_id, term_order, class_id, subject, exam, teacher_id]}}
  - name: term_credits
    description: One row per term, class, subject and credited teacher.
    data_tests:
      - grain: {arguments: {columns: [school_id, term_order, class_id, subject, teacher_id]}}
  - name: teacher_names
    description: One row per teacher, with the latest name.
    data_tests:
      - grain: {arguments: {columns: [school_id, teacher_id]}}
  - name: current_lessons
    description: One row per class, subject and teacher who has it now.
    data_tests:
      - grain: {arguments: {columns: [school_id, school_year, class_id, subject, teacher_id]}}
  - name: staff
    description: One row per teacher and subject that the teacher has now or is listed for.
    data_tests:
      - grain: {arguments: {columns: [school_id, teacher_id, subject]}}
  - name: cell_exams
    description: >-
      One row per class and paper, with its cell: the exams of one term, class and subject under the same teachers.
    data_tests:
      - grain: {arguments: {columns: [paper_id, class_id]}}
  - name: cells
    description: One row per cell that the teacher model fits.
    data_tests:
      - grain: {arguments: {columns: [cell_id]}}
  - name: cell_teachers
    description: One row per fitted cell and credited teacher.
    data_tests:
      - grain: {arguments: {columns: [cell_id, teacher_id]}}
  - name: fold_statistics
    description: One row per cell, pattern of predictors and fold, with the sufficient statistics of its pupils.
    data_tests:
      - grain: {arguments: {columns: [cell_id, pattern, fold]}}
  - name: cell_statistics
    description: One row per cell and pattern of predictors, with the same over all folds.
    data_tests:
      - grain: {arguments: {columns: [cell_id, pattern]}}
  - name: school_evidence
    description: One row per school with a credited cell.
    data_tests:
      - grain: {arguments: {columns: [school_id]}}
  - name: pupil_results
    description: One row per pupil, subject, period, place and cell, with the sum of its z-scores.
  - name: pupil_histories
    description: One row per pupil, subject and period, the next one included, with the pupil's results before it.
  - name: posts
    description: One row per current class and subject, with its incumbents and candidates.
    data_tests:
      - grain: {arguments: {columns: [school_id, class_id, subject]}}
  - name: post_pupils
    description: One row per current pupil and subject that the pupil takes, with the class for it.
    data_tests:
      - grain: {arguments: {columns: [pupil_no, subject_no]}}
  - name: candidate_pools
    description: One row per different set of candidates.
    data_tests:
      - grain: {arguments: {columns: [pool_id]}}
  - name: teacher_subjects
    description: One row per teacher and subject that gets an estimate.
    data_tests:
      - grain: {arguments: {columns: [school_id, teacher_id, subject]}}
  - name: teacher_experience
    description: One row per term, subject and teacher, with the paper's features of load and earlier teaching.
    data_tests:
      - grain: {arguments: {columns: [school_id, term, subject, teacher_id]}}
  - name: pupil_folds
    description: One row per pupil who was ever in a class, with the group and fold of the last one.
    data_tests:
      - grain: {arguments: {columns: [pupil_no]}}
  - name: class_folds
    description: One row per school year and class, with the group and fold of most of its pupils.
    data_tests:
      - grain: {arguments: {columns: [school_id, school_year, class_id]}}
  - name: splits
    description: One row per school and fit to be made, with the last term that the fit may see.
    data_tests:
      - grain: {arguments: {columns: [school_id, split]}}
  - name: split_cells
    description: One row per backtest split and cell.
    data_tests:
      - grain: {arguments: {columns: [split, cell_id]}}
  - name: pupil_pairings
    description: One row per pupil and credited cell, saying whether the pupil is new to its teachers.
  - name: earlier_gains
    description: >-
      One row per cell, pattern and fold, with its new pupils' means in the term before they met its teacher.
    data_tests:
      - grain: {arguments: {columns: [cell_id, pattern, fold]}}
  - name: simple_estimates
    description: One row per split, teacher and way in which schools rank teachers today.
    data_tests:
      - grain: {arguments: {columns: [school_id, split, model, subject, teacher_id]}}
  - name: forest_scores
    description: One row per score that the paper's method uses, with the file's own Z where there is one.
  - name: forest_subject_traits
    description: One row per pupil and subject, with and without the latest term, with the mean and SD of z.
  - name: forest_pupil_traits
    description: One row per current pupil, with and without the latest term, with the rest of the profile.
  - name: forest_members
    description: One row per split, class that it may see, and pupil.
  - name: forest_cells
    description: One row per split, class, subject and teacher, with its mean and the teacher's features.
    data_tests:
      - grain: {arguments: {columns: [school_id, split, class_id, subject, teacher_id]}}
  - name: forest_teachers
    description: One row per split, teacher and subject, with the features as a candidate.
    data_tests:
      - grain: {arguments: {columns: [school_id, split, subject, teacher_id]}}
  - name: attendance_counts
    description: One row per current pupil, with events by category. Null on a campus that keeps no log.
    data_tests:
      - grain: {arguments: {columns: [school_id, student_id]}}
