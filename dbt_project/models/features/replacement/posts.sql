with terms as (
    select * from {{ ref('school_terms') }}
    where is_ranked
),

incumbents as (
    select
        school_id,
        class_id,
        subject,
        list(teacher_id order by weight desc, teacher_id asc) as incumbent_ids,
        list(weight order by weight desc, teacher_id asc) as incumbent_weights,
        bool_or(is_placeholder) as is_placeholder
    from {{ ref('current_lessons') }}
    where is_this_year
    group by all
),

-- Before a term's first exam, the term before shows what a class takes, if it is of the same school year.
examined as (
    select distinct
        school_id,
        papers.class_id,
        papers.subject
    from {{ ref('class_papers') }} as papers
    inner join terms using (school_id)
    where
        papers.term_order = terms.scored_term
        and {{ school_year('terms.scored_term') }} = {{ school_year('terms.current_term') }}
        and papers.class_id is not null
        and (terms.scored_term = terms.current_term or (school_id, papers.class_id) in (
            select (pupils.school_id, pupils.class_id) from {{ ref('current_pupils') }} as pupils
        ))
),

taught as (
    select
        *,
        terms.current_term as term_order
    from incumbents
    full join examined using (school_id, class_id, subject)
    inner join terms using (school_id)
),

posts as (
    select
        taught.*,
        array(
            select staff.teacher_id from {{ ref('staff') }} as staff
            where
                staff.school_id = taught.school_id
                and staff.subject = taught.subject
                and staff.is_available
                and not list_contains(coalesce(taught.incumbent_ids, []), staff.teacher_id)
            order by staff.teacher_id
        ) as candidate_ids
    from taught
)

select
    posts.school_id,
    posts.term_order,
    posts.class_id,
    posts.subject,
    classes.class_name,
    classes.grade,
    classes.campus,
    coalesce(classes.cohort, 'unknown') as cohort,
    coalesce(posts.incumbent_ids, []) as incumbent_ids,
    coalesce(posts.incumbent_weights, []) as incumbent_weights,
    coalesce(posts.is_placeholder, false) as is_placeholder,
    posts.candidate_ids,
    -- The classes of one teacher have the same candidates, whose chances are worked out once.
    dense_rank() over (order by posts.school_id, posts.subject, posts.candidate_ids)::integer as pool_id
from posts
{{ join_class('posts') }}
