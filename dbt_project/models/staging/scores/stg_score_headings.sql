with typed as (
    {{ with_school(ref('raw_score_headings'), has_term=true) }}
),

cleaned as (
    select
        typed.heading_key,
        typed.file_id,
        typed.school_id,
        typed.fault,
        typed.spelled_term,
        typed.term_order,
        typed.school_year,
        subjects.subject,
        subjects.subject_key,
        days.day as typed_date,
        {{ clean('typed.exam_date') }} as spelled_date,
        -- Excel drops the zeros of 000304 from whichever file it saves, and a title's 期中考试 is 期中.
        regexp_replace({{ folded(clean_id('exam')) }}, '^0+(\d+)$|^(期[中末])考试?$', '\1\2') as exam,
        {{ clean('coalesce(exam_name, typed.exam)') }} as exam_name,
        coalesce(types.kind_name, {{ clean('exam_kind') }}) as kind_name,
        {{ folded('paper') }} as paper,
        nullif({{ to_number('full_mark') }}, 0) as full_mark,
        {{ class_columns() }},
        group_ids.class_id as group_id,
        {{ group_name('typed') }} as group_name
    from typed
    {{ join_subjects('typed') }}
    {{ join_class_ids('typed', 'typed.school_year') }}
    {{ join_class_ids('typed', 'typed.school_year', is_group=true) }}
    {{ join_days('typed', 'exam_date', 'days') }}
    {{ join_type_names('typed', 'typed.exam_kind') }}
),

timetable as (
    select distinct
        school_id,
        term_order,
        subject,
        class_id
    from {{ ref('stg_teaching') }}
    where left_out is null
),

-- A mark counts for its elective group, unless the timetable teaches that subject by home class only.
grouped as (
    select
        cleaned.* exclude (class_id, class_name, group_id, group_name),
        cleaned.class_id as home_class_id,
        cleaned.class_name as home_class_name,
        group_id is not null and (
            home.class_id is null or count(listed.class_id) over (
                partition by cleaned.school_id, cleaned.term_order, cleaned.subject, cleaned.class_id
            ) > 0
        ) as is_in_group,
        group_id is not null and not is_in_group as is_group_unlisted,
        if(is_in_group, group_id, cleaned.class_id) as class_id,
        if(is_in_group, group_name, cleaned.class_name) as class_name
    from cleaned
    left join timetable as home using (school_id, term_order, subject, class_id)
    left join timetable as listed
        on
            cleaned.school_id = listed.school_id
            and cleaned.term_order = listed.term_order
            and cleaned.subject = listed.subject
            and cleaned.group_id = listed.class_id
),

with_roles as (
    select
        *,
        paper = '赋分' and bool_or(fault is null and coalesce(paper, '') <> '赋分') over (
            partition by school_id, term_order, exam, subject, home_class_id
        ) as has_raw_marks,
        {{ first_match(ref('stg_exam_kinds'), 'role', 'grouped.kind_name') }} as role_of_kind,
        {{ first_match(ref('stg_exam_kinds'), 'role', 'grouped.exam_name') }} as role_of_name
    from grouped
),

checked as (
    select
        * exclude (fault, spelled_term, role_of_kind, role_of_name, has_raw_marks),
        coalesce(role_of_kind, role_of_name, 'paper') as role,
        kind_name is not null and coalesce(role_of_kind, role_of_name) is null as is_kind_unknown,
        case
            when {{ is_in_school_year('typed_date', 'school_year') }} then typed_date
            when {{ is_in_school_year('typed_date + interval 1 year', 'school_year') }}
                then (typed_date + interval 1 year)::date
        end as exam_date,
        case
            {{ common_faults(['exam'], has_term=true) }}
            when role in ('coursework', 'composite') then {{ left_out('role', 'exam_name') }}
            when role not in ('paper', 'entrance', 'senior_entrance') then {{ left_out("'not_a_paper'", 'exam_name') }}
            when subject is null then {{ left_out("'no_subject'", 'exam_name') }}
            when subject_key = 'total' then {{ left_out("'total_not_subject'", 'subject') }}
            when has_raw_marks then {{ left_out("'scaled_beside_raw'", 'subject') }}
        end as left_out
    from with_roles
),

-- Dates more than two weeks apart are different exams, also under one name such as 月考.
gaps as (
    select
        *,
        case when exam_date - lag(exam_date) over by_date > 14 then exam_date end as after_gap
    from checked
    window by_date as (partition by school_id, term_order, exam order by exam_date)
),

sittings as (
    select
        * exclude (after_gap) replace (
            concat_ws(
                ' ', exam, max(after_gap) over (partition by school_id, term_order, exam order by exam_date nulls first)
            ) as exam
        ),
        -- Different full marks are different papers, unless the mark is typed on some rows only.
        case
            when bool_and(full_mark is not null) over (partition by school_id, term_order, exam, subject, paper)
                then full_mark
        end as paper_full_mark
    from gaps
),

ordered as (
    {{ order_exams('sittings') }}
),

electives as (
    select distinct
        school_id,
        term_order,
        subject,
        subject as elective_subject
    from {{ ref('stg_enrolment') }}
    where left_out is null
)

-- Tables with a row for each score hold these numbers, which are far quicker to write and to join than text.
select
    *,
    dense_rank() over (order by school_id, term_order, heading_key)::integer as heading_id,
    dense_rank() over (order by school_id, term_order, exam, role, subject, paper, paper_full_mark)::integer
        as paper_id,
    dense_rank() over (order by school_id, subject)::integer as subject_no,
    -- All of a pupil's scores on one roll count for the same class.
    dense_rank() over (order by school_id, term_order, home_class_id, class_id, elective_subject)::integer as roll_id
from sittings
left join ordered using (school_id, term_order, exam)
left join electives using (school_id, term_order, subject)
