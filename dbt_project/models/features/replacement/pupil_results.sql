with sittings as (
    select
        paper_id,
        places.place_id,
        cells.cell_id
    from {{ ref('cell_exams') }} as cells
    inner join {{ ref('places') }} as places using (school_id, class_id)
),

papers as (
    select
        *,
        {{ period('term_order', 'is_entrance') }} as period
    from {{ ref('papers') }}
)

select
    scores.pupil_no,
    papers.subject_no,
    papers.term_order,
    papers.period,
    place_id,
    sittings.cell_id,
    count(*) as n_scores,
    -- One blank paper would otherwise move a whole class, and so its teacher.
    sum(greatest(least(scores.z, 4), -4)) as sum_capped_z
from {{ ref('z_scores') }} as scores
inner join papers using (paper_id)
left join sittings using (paper_id, place_id)
where scores.z is not null
group by all
