with of_no_current_pupil as (
    {% for model in ['stg_attendance', 'stg_spending'] %}
        select
            file_id,
            file_row,
            school_id,
            {{ left_out("'not_current_pupil'") }} as left_out
        from ({{ kept(model) }})
        anti join {{ ref('current_pupils') }} using (school_id, student_id)
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

without_z as (
    select * from {{ ref('z_scores') }}
    where left_out is not null
),

counts as (
    select
        * replace (
            case
                when reason is not null then reason
                when school_id not in (select school_id from {{ ref('stg_schools') }}) then 'school_left_out'
            end as reason
        )
    from {{ ref('stg_row_counts') }}
    union all
    {{ count_rows('without_z') }}
    union all
    {{ count_rows('of_no_current_pupil') }}
)

select
    school_id,
    file_id,
    reason as kind,
    n_rows,
    first_rows,
    [example] as details
from counts
where reason is not null
