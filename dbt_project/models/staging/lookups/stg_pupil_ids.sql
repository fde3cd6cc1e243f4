{% set least_share_of_seats = 0.5 %}

with typed as (
    {% for model in ['raw_scores', 'raw_enrolment', 'raw_students'] %}
        {% set has_term = model != 'raw_students' %}
        {% set rows %}
            (
                select pupil_key, {{ pupil_columns(has_term) }}, min({{ sheet_row('file_row') }}) as file_row
                from {{ ref(model) }}
                where pupil_key is not null and fault is null
                group by all
            )
        {% endset %}
        select
            typed.pupil_key,
            typed.file_id,
            typed.file_row,
            typed.school_id,
            class_ids.class_id,
            class_ids.place_in_year,
            {{ 'typed.term_order' if has_term else '0' }} as term_order,
            coalesce(
                class_ids.year_group, ({{ 'typed.school_year' if has_term else 'null' }} + 1 - graded.level)::varchar
            ) as year_group,
            nullif(regexp_replace({{ clean('typed.name') }}, '(\p{Han})[\s\pZ]+', '\1', 'g'), '') as pupil_name,
            {{ clean_id('typed.student_id') }} as typed_id,
            {{ clean_id('typed.national_id') }} as typed_national_id,
            {{ clean_id('typed.candidate_no') }} as candidate_no
        from ({{ with_school(rows, has_term=has_term) }}) as typed
        {{ join_class_ids('typed', 'typed.school_year' if has_term else 0) }}
        left join {{ ref('raw_class_names') }} as graded
            on graded.field = 'grade' and {{ clean('typed.grade') }} = graded.spelling
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

-- Two rows without ids, for one name in one class.
doubled as (
    select unnest(list(distinct pupil_key)) as pupil_key
    from {{ ref('raw_scores') }}
    where name is not null and student_id is null and national_id is null
    group by heading_key, sheet_id, name
    having count(distinct hash(score, candidate_no)) > 1
    union
    select pupil_key from {{ ref('raw_students') }}
    where name is not null and student_id is null and national_id is null
    group by pupil_key
    having count(*) > 1
),

-- Some schools number each class from 1. Such a 学号 is a seat, and no id.
shared_ids as (
    select
        school_id,
        typed_id
    from typed
    where class_id is not null
    group by all
    having
        count(distinct pupil_name) > 1
        and (count(distinct year_group) > 1 or count(distinct hash(term_order, class_id)) > count(distinct term_order))
),

judged as (
    select
        typed.*,
        avg((shared_ids.typed_id is not null)::integer) over (partition by file_id, school_id)
        > {{ least_share_of_seats }} as is_seat,
        case when not {{ is_rounded_id('typed_national_id') }} then typed_national_id end as national_id,
        -- Excel drops the zeros of 007 wherever it takes the id for a number.
        first(typed_id) over (
            partition by school_id, pupil_name, ltrim(typed_id, '0') order by length(typed_id) desc
        ) as whole_id,
        count(distinct typed_id) over (partition by file_id, school_id, term_order, class_id, pupil_name) > 1
        or pupil_key in (select doubled.pupil_key from doubled) as is_doubled
    from typed
    left join shared_ids using (school_id, typed_id)
),

stated as (
    select
        * exclude (year_group),
        case
            when pupil_name is null then typed_id
            when not is_seat and not {{ is_rounded_id('typed_id') }} then whole_id
        end as own_id,
        count(distinct judged.year_group) over namesakes as n_year_groups,
        coalesce(judged.year_group, if(n_year_groups = 1, min(judged.year_group) over namesakes, null)) as cohort
    from judged
    window namesakes as (partition by school_id, pupil_name)
),

with_national_ids as (
    select
        *,
        coalesce(
            own_id, if(national_id is null, null, min(own_id) over (partition by school_id, national_id))
        ) as known_id,
        count(distinct class_id) over (partition by school_id, pupil_name, cohort, term_order) as n_classes
    from stated
),

-- A name is one pupil within the year group. Where two classes have it in one term, it is one within the class.
placed as (
    select
        *,
        max(n_classes) over (partition by school_id, pupil_name, cohort) > 1 as is_shared_name,
        case when is_shared_name then place_in_year end as place
    from with_national_ids
),

candidates as (
    select
        *,
        count(distinct known_id) over pupil as n_ids,
        count(distinct national_id) over pupil as n_national_ids,
        if(pupil_name is not null and n_ids = 1 and n_national_ids <= 1, min(known_id) over pupil, null) as linked_id,
        min(national_id) over pupil as linked_national_id,
        bool_or(is_doubled) over pupil or greatest(n_ids, n_national_ids) > 1
        or (is_shared_name and place is null) or (cohort is null and n_year_groups > 1) as is_ambiguous
    from placed
    window pupil as (partition by school_id, pupil_name, cohort, place)
),

resolved as (
    select
        *,
        coalesce(known_id, national_id) is null and pupil_name is not null as is_by_name,
        case
            when known_id is not null then known_id
            when national_id is not null
                then coalesce(min(linked_id) over (partition by school_id, national_id), national_id)
            when pupil_name is null then coalesce(typed_national_id, candidate_no)
            else coalesce(linked_id, linked_national_id, pupil_name || '@' || concat_ws('-', cohort, place))
        end as student_id
    from candidates
)

select
    pupil_key,
    file_id,
    file_row,
    school_id,
    student_id,
    is_by_name,
    is_by_name and is_seat as is_seat,
    is_by_name and is_shared_name and not is_ambiguous as has_namesake,
    case
        when is_by_name and is_ambiguous then {{ left_out("'namesake_pupils'") }}
        when student_id is null then {{ left_out("'missing_value'", "'student_id'") }}
        when {{ is_rounded_id('student_id') }} then {{ left_out("'damaged_id'", 'student_id') }}
    end as left_out
from resolved
