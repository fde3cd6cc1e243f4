models:
  - name: subjects
    description: One row per school and subject.
    data_tests:
      - grain:
          arguments: {columns: [school_id, subject]}
    columns:
      - name: school_id
        data_type: varchar
        description: 'The school: its school_id, else its sub-folder, else `default`.'
      - name: subject
        data_type: varchar
        description: The subject, by the school's own name for it.
      - name: subject_key
        data_type: varchar
        description: The same for a subject in every school, in English where it is a known one.
      - name: aliases
        data_type: varchar
        description: Its other names, joined by |.
