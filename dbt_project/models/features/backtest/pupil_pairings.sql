with results as (
    select * from {{ ref('pupil_results') }}
    where
        cell_id is not null
        and school_id in (
            select school_id from {{ ref('school_terms') }}
            where runs_backtest
        )
),

meetings as (
    select
        school_id,
        subject,
        cell_id,
        results.student_id,
        results.period,
        results.period = min(results.period) over (
            partition by school_id, results.student_id, subject, credits.teacher_id
        ) as is_first
    from results
    inner join {{ ref('cell_teachers') }} as credits using (school_id, subject, cell_id)
)

select
    * exclude (is_first),
    bool_and(is_first) as is_new
from meetings
group by all
