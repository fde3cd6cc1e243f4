models:
  - name: paper_marks
    description: One row per paper and year group, with its place in time (`occasion`) and its full mark.
  - name: subject_marks
    description: One row per pupil, subject and occasion with a z, and the share of the full mark.
  - name: subject_gaps
    description: >-
      One row per pupil and paper of the year group that the pupil did not sit, after a first in the subject. It was
      missed, not set, or dropped.
  - name: pupil_conduct
    description: One row per current pupil and occasion, with attendance and spending in the weeks before it.
  - name: risk_features
    description: >-
      One row per pupil, subject and occasion, the next included, with only what was known before it, and the outcome.
