with exams as (
    select * from {{ ref('cell_exams') }}
),

sat as (
    select
        exams.cell_id,
        school_id,
        term_order,
        class_id,
        subject,
        count(distinct exams.exam) as n_exams,
        arg_max(papers.cohort, (papers.n_scores, papers.cohort)) as cohort,
        array_to_string(list_sort(list_distinct(list(papers.paper))), '+') as papers
    from exams
    inner join {{ ref('class_papers') }} as papers using (paper_id, school_id, term_order, class_id, subject)
    group by all
)

select
    sat.cell_id,
    sat.school_id,
    sat.term_order,
    classes.school_year,
    sat.class_id,
    sat.subject,
    coalesce(classes.campus, '') as campus,
    -- z is relative to those who sat the same paper, so only cells of one group are compared.
    sat.cohort || '/' || sat.papers as comparison_group,
    sat.n_exams / sum(sat.n_exams) over (partition by sat.school_id, sat.term_order, sat.class_id, sat.subject)
        as part_of_term
from sat
semi join {{ ref('cell_statistics') }} using (cell_id)
{{ join_class('sat') }}
