with ranked_subjects as (
    select subjects.subject_no
    from {{ ref('stg_score_subjects') }} as subjects
    inner join {{ ref('school_terms') }} as terms using (school_id)
    where terms.is_ranked
),

periods as not materialized (
    select
        pupil_no,
        subject_no,
        period,
        sum(sum_capped_z) / sum(n_scores) as z
    from {{ ref('pupil_results') }}
    semi join ranked_subjects using (subject_no)
    group by all

    union all
    select
        pupil_no,
        subject_no,
        {{ next_period() }} as period,
        null as z
    from {{ ref('post_pupils') }}
),

all_subjects as (
    select
        pupil_no,
        period,
        sum(z) as sum_now,
        count(z) as n_now,
        lag(period) over pupil as last_period,
        lag(sum(z)) over pupil as sum_last,
        lag(count(z)) over pupil as n_last,
        sum(sum(z)) over before as sum_before,
        sum(count(z)) over before as n_before
    from periods
    group by pupil_no, period
    window
        pupil as (partition by pupil_no order by period),
        before as (pupil rows between unbounded preceding and 1 preceding)
),

this_subject as (
    select
        *,
        lag(period) over history as own_last_period,
        lag(z) over history as own_last,
        coalesce(sum(z) over before, 0) as own_sum_before,
        count(z) over before as own_n_before
    from periods
    window
        history as (partition by pupil_no, subject_no order by period),
        before as (history rows between unbounded preceding and 1 preceding)
),

-- Other subjects are all subjects less this one.
split as (
    select
        *,
        sum_last - if(own_last_period = last_period, own_last, 0) as others_sum_last,
        n_last - if(own_last_period = last_period, 1, 0) as others_n_last
    from this_subject
    inner join all_subjects using (pupil_no, period)
),

histories as (
    select
        pupil_no,
        subject_no,
        period,
        own_last_period,
        own_last,
        (own_sum_before - own_last) / nullif(own_n_before - 1, 0) as own_earlier,
        others_sum_last / nullif(others_n_last, 0) as others_last,
        (sum_before - own_sum_before - others_sum_last) / nullif(n_before - own_n_before - others_n_last, 0)
            as others_earlier,
        case when last_period is null then (sum_now - z) / nullif(n_now - 1, 0) end as others_now
    from split
)

select
    *,
    -- One bit for each predictor that the pupil has. Each pattern gets its own slopes.
    (
        {% for name in predictors() %}
            if({{ name }} is null, 0, {{ 2 ** loop.index0 }}){{ ' +' if not loop.last }}
        {% endfor %}
    ) as pattern
from histories
