with sums as (
    select
        paper_id,
        place_id,
        count(*) as n_scores,
        count(score) as n_raw_scores,
        count(nullif(score, 0)) as n_positive,
        sum(score) as sum_score,
        sum(score * score) as sum_squares,
        sum(ln(nullif(score, 0))) as sum_logs,
        max(score) as top_score
    from {{ ref('placed_scores') }}
    group by all
),

classes as (
    select
        sums.paper_id,
        places.cohort_no,
        places.classmates,
        any_value(places.cohort) as cohort,
        list(place_id) as place_ids,
        sum(sums.n_scores) as n_scores,
        sum(sums.n_raw_scores) as n_raw_scores,
        sum(sums.n_raw_scores - sums.n_positive) as n_zeros,
        max(sums.top_score) as top_score
    from sums
    inner join {{ ref('places') }} as places using (place_id)
    group by all
),

usual as (
    select
        sums.paper_id,
        places.cohort_no,
        sum(sums.n_positive) as n,
        sum(sums.sum_score) / nullif(n, 0) as mean_score,
        exp(sum(sums.sum_logs) / n) as typical_score,  -- which a few 999s hardly move
        sqrt(abs(sum(sums.sum_squares) - n * mean_score ** 2) / nullif(abs(n - 1), 0)) as sd_score
    from sums
    inner join {{ ref('places') }} as places using (place_id)
    group by sums.paper_id, places.cohort_no
),

compared as (
    select
        *,
        min(classmates) over in_exam = max(classmates) over in_exam as sat_alone,
        min(classmates) over in_term < max(classmates) over in_term
        or (cohort = 'unknown' and min(cohort_no) over of_paper < max(cohort_no) over of_paper) as has_peers
    from classes
    inner join {{ ref('papers') }} using (paper_id)
    inner join {{ ref('school_terms') }} using (school_id)
    inner join usual using (paper_id, cohort_no)
    window
        in_exam as (partition by term_order, subject_no, cohort_no, exam),
        in_term as (partition by term_order, subject_no, cohort_no),
        of_paper as (partition by paper_id)
),

verdicts as (
    select
        paper_id,
        unnest(place_ids) as place_id,
        greatest(150, 4 * typical_score) as highest_possible,
        -- One zero may be earned. Half a class of them, or several far below everyone else, say "not taken".
        n_zeros >= 3 and (2 * n_zeros >= n_scores or mean_score > 3 * sd_score) as zeros_are_blanks,
        case
            when term_order > current_term then {{ left_out("'stray_term'", term_name('term_order')) }}
            when sat_alone and has_peers and n_raw_scores > 1 then {{ left_out("'exam_of_one_class'", 'exam_name') }}
        end as of_class
    from compared
    where of_class is not null or zeros_are_blanks or top_score > highest_possible
)

select
    scores.heading_id,
    scores.file_row,
    case
        when verdicts.of_class is not null then verdicts.of_class
        when scores.score = 0 and verdicts.zeros_are_blanks then {{ left_out("'zero_not_taken'") }}
        when scores.score > verdicts.highest_possible then {{ left_out("'impossible_score'", 'scores.score') }}
    end as left_out
from {{ ref('placed_scores') }} as scores
inner join verdicts using (paper_id, place_id)
where left_out is not null
