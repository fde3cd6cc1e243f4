with seats as (
    select
        pupil_no,
        roll_id,
        count(*) filter (left_out is null) as n_scores
    from {{ ref('stg_scores') }}
    where pupil_no is not null
    group by all
),

rolls as (
    select distinct
        roll_id,
        school_id,
        term_order,
        home_class_id,
        class_id,
        elective_subject
    from {{ ref('stg_score_headings') }}
)

select * from seats
inner join rolls using (roll_id)
