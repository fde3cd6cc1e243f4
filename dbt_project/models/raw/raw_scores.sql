{{ config(materialized='view') }}

-- A heading is all that a row says apart from the pupil, the sheet and the mark. Many rows share one,
-- so text is cleaned once per heading. A test on raw_score_headings would catch a hash collision.
select
    *,
    hash(
        file_id, school_id, term, school_year, paper_cells, class_id, class_name, group_name, grade, campus, fault
    ) as heading_key,
    {{ pupil_key() }} as pupil_key,
    hash(file_id, school_id, student_id, pupil_key) as naming_key
from ({{ landed('scores') }})
