{# SQL that the recomputed z and the paper's method, with the file's own Z, both go through. #}

{# Score rows with their year group and the class that they count for. #}
{% macro place_scores(rows) -%}
    with elective_groups as (
        select * from ({{ kept('stg_enrolment') }})
        where subject is not null
    ),

    placed as (
        select
            scores.file_id,
            scores.file_row,
            scores.school_id,
            scores.student_id,
            scores.paper_id,
            scores.score,
            scores.reported_z,
            headings.school_year,
            headings.exam_date,
            pupils.cohort,
            pupils.nearest_class_id,
            coalesce(elective_groups.class_id, headings.class_id, pupils.class_id) as class_id
        from ({{ rows }}) as scores
        inner join {{ ref('stg_score_headings') }} as headings using (heading_id)
        left join {{ ref('pupil_classes') }} as pupils
            on
                scores.school_id = pupils.school_id
                and scores.student_id = pupils.student_id
                and headings.term_order = pupils.term_order
        left join elective_groups
            on
                scores.school_id = elective_groups.school_id
                and scores.student_id = elective_groups.student_id
                and headings.term_order = elective_groups.term_order
                and headings.subject = elective_groups.subject
    )

    select
        placed.* exclude (school_year, class_id, cohort),
        -- A pupil who is listed only in an elective group is in that group's year.
        coalesce(placed.cohort, classes.cohort, case when placed.class_id is not null then 'unknown' end) as cohort,
        case when classes.is_class then placed.class_id end as class_id
    from placed
    left join {{ ref('stg_classes') }} as classes using (school_id, school_year, class_id)
{%- endmacro %}

{# Each pupil's mean and SD of z in each subject. #}
{% macro pupil_subject_stats(scores, by=[]) -%}
    select
        {{ (by + ['school_id', 'student_id', 'subject']) | join(', ') }},
        count(*)::integer as n_scores,
        {{ exact_mean('z') }} as avg_z,
        {{ steady('stddev_samp(z)', 9) }} as std_z
    from {{ scores }}
    group by all
{%- endmacro %}

{# For each cell, mean_z over its teacher's other cells of that subject and of the same `within`. #}
{% macro leave_one_out(cells, within) -%}
    select
        school_id,
        {{ within }},
        own.class_id,
        subject,
        teacher_id,
        {{ exact_mean('others.mean_z') }} as t_concurrent_z,
        {{ steady('stddev_samp(others.mean_z)', 9) }} as t_concurrent_z_std
    from {{ cells }} as own
    inner join {{ cells }} as others using (school_id, {{ within }}, subject, teacher_id)
    where own.class_id <> others.class_id
    group by all
{%- endmacro %}
