with results as (
    select * from {{ ref('pupil_results') }}
),

-- Where each pupil's latest earlier score in the subject was earned.
steps as (
    select
        school_id,
        student_id,
        subject,
        results.cell_id,
        histories.own_last_period as period
    from results
    inner join {{ ref('pupil_histories') }} as histories using (school_id, student_id, subject, period)
    where results.cell_id is not null
),

weighted as (
    select
        *,
        n_scores / sum(n_scores) over (partition by school_id, student_id, subject, period) as weight
    from results
)

select
    school_id,
    steps.cell_id,
    earlier.cell_id as earlier_cell_id,
    {{ steady('sum(earlier.weight)') }} as n_pupils
from steps
inner join weighted as earlier using (school_id, student_id, subject, period)
where earlier.cell_id is not null
group by all
