seeds:
  - name: risk_issue_kinds
    description: Each kind of finding of the risk job, with its message, as in issue_kinds.
  - name: survey_patterns
    description: >
      Regular expressions for a survey's headers and answers, in lower case with spaces for punctuation. An `id` or
      `metadata` column is no predictor. A `sex`, `boarding`, `residence` or `private` one, known by its header or a
      `_value`, is never a reason. `passing` and `failing` are for the outcome's header, `failed` and `passed` for its answers.
      A `wenjuanxing` header marks an export in which -2 and -3 mean no answer. A `footer` word begins a last row
      that is no student.
