with pupils as (
    select
        pupils.*,
        classes.is_class
    from {{ ref('current_pupils') }} as pupils
    {{ join_class('pupils') }}
),

scored_classes as (
    select distinct
        papers.school_id,
        classes.school_year,
        papers.class_id,
        classes.class_name,
        papers.cohort
    from {{ ref('class_papers') }} as papers
    {{ join_class('papers') }}
    where papers.class_id is not null
)

select
    school_id,
    'past_class_unknown' as kind,
    [{{ term_name('term_order') }}, count(*)::varchar] as details
from {{ ref('pupil_classes') }}
semi join (
    select distinct
        pupil_no,
        term_order
    from {{ ref('pupil_results') }}
    inner join {{ ref('places') }} using (place_id)
    where class_id is null
) using (pupil_no, term_order)
where class_id is null
group by school_id, term_order

union all
select
    school_id,
    'class_carried_back' as kind,
    [{{ term_name('term_order') }}, count(*)::varchar, source] as details
from {{ ref('carried_classes') }}
group by school_id, term_order, source

union all
select
    school_id,
    'grade_unknown' as kind,
    [count(*)::varchar, min(class_name)] as details
from scored_classes
where cohort = 'unknown'
group by school_id

union all
select
    school_id,
    if(has_left, 'pupils_left', 'no_class') as kind,
    [count(*)::varchar] as details
from pupils
where has_left or not is_class
group by school_id, has_left

union all
select
    school_id,
    'class_without_scores' as kind,
    [count(*)::varchar, string_agg(class_name, ', ' order by class_name)] as details
from (
    select distinct
        school_id,
        class_id,
        class_name
    from {{ ref('posts') }}
    anti join (
        select distinct
            school_id,
            class_id
        from {{ ref('post_pupils') }}
        semi join (select distinct pupil_no from {{ ref('pupil_results') }}) using (pupil_no)
    ) using (school_id, class_id)
)
group by school_id

union all
select
    school_id,
    'groups_not_timetabled' as kind,
    [{{ term_name('term_order') }}, string_agg(distinct subject, ', ' order by subject)] as details
from ({{ kept('stg_score_headings') }})
where is_group_unlisted
group by school_id, term_order

union all by name
select
    school_id,
    if(bool_or(is_seat), 'seat_numbers', 'linked_by_name') as kind,
    [count(distinct student_id)::varchar] as details
from ({{ kept('stg_pupil_ids') }})
where is_by_name
group by school_id

-- Each namesake is reported once, on the first row that has them.
union all by name
select
    school_id,
    file_id,
    'namesakes_by_class' as kind,
    min(file_row, 20) as first_rows,
    [count(*)::varchar] as details
from (
    select * from ({{ kept('stg_pupil_ids') }})
    where has_namesake
    qualify row_number() over (partition by school_id, student_id order by file_id, file_row) = 1
)
group by school_id, file_id
