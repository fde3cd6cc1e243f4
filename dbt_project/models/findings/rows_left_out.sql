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

of_unknown_pupils as (
    select
        scores.file_id,
        scores.file_row,
        scores.school_id,
        pupils.left_out
    from {{ ref('stg_scores') }} as scores
    inner join {{ ref('seat_places') }} as seats using (pupil_no, roll_id)
    inner join (
        select
            pupil_no,
            {{ left_out("'unknown_pupil'", unless_a_name('student_id')) }} as left_out
        from {{ ref('stg_pupils') }}
    ) as pupils using (pupil_no)
    where scores.left_out is null and seats.cohort is null
),

without_z as (
    select
        headings.file_id,
        file_row,
        headings.school_id,
        coalesce(suspect.left_out, {{ left_out("'no_spread'") }}) as left_out
    from {{ ref('z_scores') }} as scores
    inner join {{ ref('stg_score_headings') }} as headings using (heading_id)
    left join {{ ref('suspect_scores') }} as suspect using (heading_id, file_row)
    where scores.z is null
),

-- A teacher's row serves a school that is built, or the staffing file.
of_no_school as (
    select
        file_id,
        file_row,
        if(is_roster, null, school_id) as school_id,
        {{ left_out("if(is_roster, 'roster_unmatched', 'school_left_out')", 'teachers.school_id') }} as left_out
    from {{ ref('stg_teachers') }} as teachers
    inner join (
        select distinct
            school_id,
            is_roster
        from {{ ref('stg_row_counts') }}
    ) using (school_id)
    anti join {{ ref('stg_schools') }} using (school_id)
    anti join {{ ref('stg_roster') }} using (file_id, file_row)
    where teachers.left_out is null
),

counts as (
    select
        * exclude (is_roster, of_teachers) replace (
            case
                when reason is not null or of_teachers or school_id is null then reason
                when school_id not in (select school_id from {{ ref('stg_schools') }}) then 'school_left_out'
            end as reason
        )
    from {{ ref('stg_row_counts') }}
    union all
    {{ count_rows('of_unknown_pupils') }}
    union all
    {{ count_rows('without_z') }}
    union all
    {{ count_rows('of_no_school') }}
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
