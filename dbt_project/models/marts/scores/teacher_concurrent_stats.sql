with cells as (
    select
        school_id,
        term,
        class_id,
        subject,
        teacher_id,
        mean_z
    from {{ ref('class_subject_scores') }}
    where teacher_id is not null
),

pairs as (
    select
        cells.* exclude (mean_z),
        others.class_id as other_class_id
    from cells
    inner join cells as others using (school_id, term, subject, teacher_id)
    where cells.class_id <> others.class_id
),

other_classes as (
    {{ leave_one_out('cells', within='term') }}
),

papers as (
    select
        *,
        {{ term_name('term_order') }} as term,
        sum(n_scores) over year_group as n_all,
        sum(sum_z) over year_group as sum_all,
        sum(sum_z_squared) over year_group as squares_all
    from {{ ref('class_papers') }}
    window year_group as (partition by paper_id, cohort)
),

-- A class's marks also move its year group's mean and SD, and so every other class's z, a little.
-- The strict figure standardises the other classes again, without this class.
without_own_class as (
    select
        pairs.school_id,
        pairs.term,
        pairs.class_id,
        pairs.subject,
        pairs.other_class_id,
        others.n_scores,
        others.sum_z,
        others.n_all - coalesce(own.n_scores, 0) as n_rest,
        (others.sum_all - coalesce(own.sum_z, 0)) / n_rest as mean_rest,
        (others.squares_all - coalesce(own.sum_z_squared, 0) - n_rest * mean_rest * mean_rest)
        / nullif(n_rest - 1, 0) as variance_rest
    from pairs
    inner join papers as others
        on
            pairs.school_id = others.school_id
            and pairs.term = others.term
            and pairs.subject = others.subject
            and pairs.other_class_id = others.class_id
    left join papers as own
        on others.paper_id = own.paper_id and others.cohort = own.cohort and pairs.class_id = own.class_id
),

strict as (
    select
        school_id,
        term,
        class_id,
        subject,
        avg(other_mean_z) as strict_z
    from (
        select
            school_id,
            term,
            class_id,
            subject,
            other_class_id,
            sum((sum_z - n_scores * mean_rest) / sqrt(variance_rest)) / sum(n_scores) as other_mean_z
        from without_own_class
        where variance_rest > 1e-12
        group by all
    )
    group by all
)

select
    school_id,
    term,
    class_id,
    subject,
    teacher_id,
    other_classes.t_concurrent_z,
    other_classes.t_concurrent_z_std,
    {{ steady('strict.strict_z') }} as t_concurrent_z_strict,
    experience.* exclude (school_id, term, subject, teacher_id)
from cells
left join {{ ref('teacher_experience') }} as experience using (school_id, term, subject, teacher_id)
left join other_classes using (school_id, term, class_id, subject, teacher_id)
left join strict using (school_id, term, class_id, subject)
