-- Reading the rows twice is cheaper than holding them.
with scores as not materialized (
    select * from {{ ref('raw_scores') }}
),

pupils as (
    select
        named.naming_key,
        named.left_out,
        numbered.pupil_no
    from {{ ref('stg_score_pupils') }} as named
    left join {{ ref('stg_pupils') }} as numbered using (school_id, student_id)
),

-- Sheet ids and marks repeat far more than they vary, so each spelling is cleaned once.
sheets as (
    select
        spelling,
        {{ clean_id('spelling') }} as sheet_id,
        if(sheet_id is null, null, dense_rank() over (order by sheet_id))::integer as sheet_no
    from (select distinct sheet_id as spelling from scores)
),

numbers as (
    select
        spelling,
        {{ to_number('spelling') }} as score
    from (select distinct score as spelling from scores)
),

coded as (
    select
        *,
        -- A word may come with more, as in 0，不计排名.
        coalesce(
            {{ meaning('score', 'coalesce(numbers.score::varchar, numbers.spelling)') }},
            {{ first_match(
                '(from ' ~ ref('stg_value_words') ~ " where field = 'score' and regexp_matches(word, '\\p{Han}'))",
                'meaning', 'numbers.spelling'
            ) }}
        ) as code
    from numbers
),

marks as (
    select
        spelling,
        score,
        case
            when code is not null then {{ left_out('code') }}
            when score < 0 or (score is null and trim({{ clean('spelling') }}, '-－—–/／\') <> '')
                then {{ left_out("'bad_number'", unless_a_name('spelling')) }}
        end as left_out
    from coded
),

joined as (
    select
        scores.file_row,
        headings.heading_id,
        headings.full_mark,
        headings.left_out as of_heading,
        sheets.sheet_no,
        pupils.pupil_no,
        pupils.left_out as of_pupil,
        marks.score,
        marks.left_out as of_mark,
        {{ to_double('scores.z_score') }} as typed_z
    from scores
    inner join {{ ref('stg_score_headings') }} as headings using (heading_key)
    inner join pupils using (naming_key)
    left join sheets on scores.sheet_id = sheets.spelling
    left join marks on scores.score = marks.spelling
)

select
    heading_id,
    file_row,
    sheet_no,
    pupil_no,
    score,
    case when abs(typed_z) <= 20 then typed_z end as reported_z,
    case
        when of_heading is not null then of_heading
        when of_pupil is not null then of_pupil
        when of_mark is not null then of_mark
        when score is null and not coalesce(isfinite(typed_z), false) then {{ left_out("'no_score'") }}
        when score is null and abs(typed_z) > 20 then {{ left_out("'bad_number'", 'typed_z') }}
        when score > full_mark then {{ left_out("'impossible_score'", 'score') }}
    end as left_out
from joined
