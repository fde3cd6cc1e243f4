with marks as not materialized (
    select
        marks.* exclude (left_out),
        headings.paper_id,
        headings.file_id,
        headings.class_id,
        headings.exam_date
    from {{ ref('stg_score_marks') }} as marks
    inner join {{ ref('stg_score_headings') }} as headings using (heading_id)
    where marks.left_out is null
),

repeats as (
    {{ pupils_with_repeats('marks') }}
),

near_repeats as (
    select * from marks
    semi join repeats on marks.pupil_no = repeats.pupil_no and marks.paper_id // 64 = repeats.run_of_papers
),

repeated as (
    select
        paper_id,
        pupil_no,
        -- A zero beside a real mark is a stand-in on a second sheet, not a contradiction.
        coalesce(
            min(nullif(score, 0)) <> max(nullif(score, 0)), max(score) is null and min(reported_z) <> max(reported_z)
        ) as is_conflict,
        min(file_id) as first_file_id,
        max(file_id) as last_file_id
    from near_repeats
    group by all
    having count(*) > 1
)

select
    marks.heading_id,
    marks.file_row,
    marks.sheet_no,
    pupil_no,
    marks.score,
    marks.reported_z,
    case
        when not coalesce(repeated.is_conflict, false) then {{ left_out("'duplicate_row'") }}
        when other.file_id = marks.file_id then {{ left_out("'conflicting_rows'", unless_a_name('pupils.student_id')) }}
        else {{ left_out("'conflicting_copies'", 'other.file') }}
    end as left_out
from near_repeats as marks
inner join repeated using (paper_id, pupil_no)
inner join {{ ref('stg_pupils') }} as pupils using (pupil_no)
inner join {{ ref('stg_files') }} as other
    on if(marks.file_id = repeated.first_file_id, repeated.last_file_id, repeated.first_file_id) = other.file_id
-- The fullest copy is kept, whichever comes first.
qualify
    repeated.is_conflict or row_number() over (
        partition by marks.paper_id, pupil_no
        order by
            marks.score desc nulls last, marks.class_id asc nulls last, marks.reported_z asc nulls last,
            marks.sheet_no asc nulls last, marks.exam_date asc nulls last, marks.file_id asc, marks.file_row asc
    ) > 1
