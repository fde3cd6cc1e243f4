with pupils as (
    select * from {{ ref('current_pupils') }}
),

-- A pupil who was seen in two classes in one term is a witness for neither.
in_attendance as (
    select
        pupils.pupil_no,
        events.term_order,
        0 as occasion,
        {{ class_number('min(events.class_id)') }} as seen_in
    from ({{ kept('stg_attendance') }}) as events
    inner join pupils using (school_id, student_id)
    where events.term_order < pupils.term_order
    group by pupils.pupil_no, events.term_order
    having min(events.class_id) = max(events.class_id)
),

occasions as (
    select
        heading_id,
        term_order,
        dense_rank() over (order by school_id, term_order, exam, subject)::integer as occasion
    from {{ ref('stg_score_headings') }}
    where class_id is null
),

-- A mark that does not count, such as a composite or an absence, still shows whose sheet the pupil was on.
on_sheets as not materialized (
    select
        pupil_no,
        occasions.term_order,
        occasions.occasion,
        marks.sheet_no as seen_in
    from {{ ref('stg_score_marks') }} as marks
    inner join occasions using (heading_id)
    inner join pupils using (pupil_no)
    where occasions.term_order < pupils.term_order and marks.sheet_no is not null
),

-- Only these few need to be grouped.
repeats as (
    {{ pupils_with_repeats('on_sheets', 'occasion') }}
)

select * from in_attendance
union all
select * from on_sheets
anti join repeats on on_sheets.pupil_no = repeats.pupil_no and on_sheets.occasion // 64 = repeats.run_of_papers
union all
select
    on_sheets.pupil_no,
    on_sheets.term_order,
    on_sheets.occasion,
    min(on_sheets.seen_in) as seen_in
from on_sheets
semi join repeats on on_sheets.pupil_no = repeats.pupil_no and on_sheets.occasion // 64 = repeats.run_of_papers
group by all
having min(on_sheets.seen_in) = max(on_sheets.seen_in)
