{% set of_one_row = 'file_row, pupil_key, naming_key, student_id, national_id, candidate_no, name, score, z_score' %}
{% set paper_columns = ['exam', 'exam_name', 'exam_kind', 'exam_date', 'subject', 'paper', 'full_mark'] %}

with headings as (
    select
        *,
        string_split(paper_cells, chr(31) || chr(30)) as cells
    from (select distinct * exclude (sheet_id, {{ of_one_row }}) from {{ ref('raw_scores') }})
)

select
    * exclude (paper_cells, cells, fault),
    {% for column in paper_columns %}
        nullif(cells[{{ loop.index }}], '') as {{ column }},
    {% endfor %}
    -- A cell that holds the separator itself would shift the others.
    coalesce(fault, case when len(cells) > {{ paper_columns | length }} then 'extra_cells' end) as fault
from headings
