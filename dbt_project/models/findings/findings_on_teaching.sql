with terms as (
    select * from {{ ref('school_terms') }}
    where staff_term is not null
),

names as (
    select * from {{ ref('teacher_names') }}
),

known_by_name as (
    select
        teaching.school_id,
        teaching.term_order,
        teaching.teacher_id,
        teaching.teacher_name,
        teaching.subject,
        count(distinct teaching.class_id) as n_classes,
        count(distinct classes.campus) as n_campuses,
        median(n_classes) over (partition by teaching.school_id, teaching.term_order, teaching.subject) as usual_load
    from ({{ kept('stg_teaching') }}) as teaching
    {{ join_class('teaching') }}
    semi join {{ ref('papers') }} as papers
        on teaching.school_id = papers.school_id and teaching.subject = papers.subject
    where teaching.is_by_name
    group by teaching.school_id, teaching.term_order, teaching.teacher_id, teaching.teacher_name, teaching.subject
),

unlisted as (
    select distinct
        papers.school_id,
        papers.term_order,
        papers.subject,
        papers.class_id,
        classes.class_name
    from {{ ref('class_papers') }} as papers
    anti join {{ ref('lessons') }} using (school_id, term_order, class_id, subject)
    semi join terms using (school_id)
    {{ join_class('papers') }}
    where papers.class_id is not null and not papers.is_entrance
)

select
    school_id,
    'likely_placeholder' as kind,
    [
        concat_ws(' ', {{ term_name('term_order') }}, subject, names.teacher_name, '(' || teacher_id || ')'),
        n_classes || ' / ' || round(usual_load)::integer,
        teacher_id
    ] as details
from {{ ref('likely_placeholders') }}
-- Where no score is at stake, there is nothing to mend.
semi join {{ ref('class_papers') }} using (school_id, term_order, cohort, subject)
left join names using (school_id, teacher_id)

union all
select
    school_id,
    'no_listed_teacher' as kind,
    [
        {{ term_name('term_order') }} || ' ' || subject,
        count(*)::varchar,
        array_to_string(min(class_name, 3), ', ') || if(count(*) > 3, ', …', '')
    ] as details
from unlisted
group by school_id, term_order, subject

union all
select distinct
    credits.school_id,
    'handover_undated' as kind,
    [concat_ws(' ', {{ term_name('term_order') }}, classes.class_name, credits.subject), credits.exam] as details
from {{ ref('exam_credits') }} as credits
{{ join_class('credits') }}
where credits.is_undated

union all
select
    school_id,
    'teaching_out_of_date' as kind,
    [{{ term_name('staff_term') }}, {{ term_name('current_term') }}] as details
from terms
where staff_term < current_term

union all
select
    school_id,
    'term_only_begun' as kind,
    [{{ term_name('begun_term') }}, {{ term_name('current_term') }}] as details
from terms
where begun_term is not null

union all
select
    school_id,
    'teacher_without_subject' as kind,
    [count(distinct teacher_id)::varchar, min(teacher_id)] as details
from ({{ kept('stg_teachers') }})
anti join {{ ref('staff') }} using (school_id, teacher_id)
inner join terms using (school_id)
where terms.is_ranked
group by school_id

union all
select
    school_id,
    'teacher_names_differ' as kind,
    [teacher_id, array_to_string(all_names, ', ')] as details
from names
where len(all_names) > 1

union all
select
    school_id,
    'teacher_name_split' as kind,
    [teacher_name, string_agg(distinct subject, ', ' order by subject)] as details
from known_by_name
where teacher_id = teacher_name || '(' || subject || ')'
group by school_id, teacher_name

union all
select
    school_id,
    'teacher_name_shared' as kind,
    [teacher_name, string_agg(distinct subject, ', ' order by subject)] as details
from known_by_name
group by school_id, teacher_name, teacher_id
having count(distinct subject) > 1 or bool_or(n_campuses > 1 or n_classes >= greatest(5, 2 * usual_load))

-- 王伟(1) and 王伟(2) are namesakes. Beside a plain 王伟, or as (5) and (6), the numbers may be lessons.
union all
select
    school_id,
    'teacher_name_numbered' as kind,
    [string_agg(distinct teacher_name, ', ' order by teacher_name)] as details
from (
    select
        school_id,
        teacher_name,
        regexp_replace(teacher_name, '\(\d\d?\)$|(\p{Han})\d\d?$', '\1') as person,
        if(person <> teacher_name, regexp_extract(teacher_name, '(\d+)\)?$', 1)::integer, null) as number
    from known_by_name
)
group by school_id, person
having count(distinct teacher_name) between 2 and 4 and (count(number) < count(*) or min(number) > 1)

union all
select
    school_id,
    'no_earlier_scores' as kind,
    null as details
from {{ ref('school_evidence') }}
where not has_earlier_scores
