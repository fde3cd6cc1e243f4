with pupils as (
    select * from {{ ref('current_pupils') }}
),

-- A pupil who was seen in two classes in one term is a witness for neither.
in_attendance as (
    select
        school_id,
        student_id,
        term_order,
        'attendance' as evidence,
        '' as occasion,
        if(min(class_id) = max(class_id), min(class_id), null) as seen_in
    from ({{ kept('stg_attendance') }})
    where class_id is not null
    group by all
),

-- A mark that does not count, such as a composite or an absence, still shows whose sheet the pupil was on.
on_sheets as (
    select
        scores.school_id,
        scores.student_id,
        headings.term_order,
        'sheets' as evidence,
        concat_ws('/', headings.exam, headings.subject) as occasion,
        if(min(headings.sheet_id) = max(headings.sheet_id), min(headings.sheet_id), null) as seen_in
    from {{ ref('stg_score_marks') }} as scores
    inner join {{ ref('stg_score_headings') }} as headings using (heading_id)
    where headings.sheet_id is not null and headings.class_id is null
    group by all
)

select
    sightings.*,
    pupils.class_id as current_class_id
from (
    select * from in_attendance
    union all
    select * from on_sheets
) as sightings
inner join pupils using (school_id, student_id)
where sightings.term_order < pupils.term_order and sightings.seen_in is not null
