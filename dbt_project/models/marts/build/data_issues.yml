models:
  - name: data_issues
    description: >-
      One row per finding about the inputs. Rows that are left out have one finding per file, school and reason.
    data_tests:
      - grain:
          arguments: {columns: [school_id, kind, file, message]}
      - holds:
          name: data_issues_rule_1
          arguments: {rule: "message is not null and message_zh is not null"}
    columns:
      - name: school_id
        data_type: varchar
        description: The school, if the finding is about one.
      - name: severity
        data_type: varchar
        description: '`error` leaves the school out; `warning` is worth mending; `info` is for the record.'
      - name: kind
        data_type: varchar
        description: A row of the seed issue_kinds.
      - name: file
        data_type: varchar
        description: The file, if the finding is about one.
      - name: row
        quote: true
        data_type: bigint
        description: The first row concerned, numbered as in a spreadsheet.
      - name: first_rows
        data_type: varchar
        description: Up to twenty of the rows concerned.
      - name: n_rows
        data_type: bigint
        description: Rows left out for this reason. 0 where the finding leaves none out.
      - name: message
        data_type: varchar
        description: What is wrong, what it affects and how to mend it.
      - name: message_zh
        data_type: varchar
        description: The same in Chinese.
