{# SQL that several models on score rows go through. #}

{# Each pupil's mean and SD of z in each subject. #}
{% macro pupil_subject_stats(scores, by=[]) -%}
    select
        pupils.school_id,
        pupils.student_id,
        subjects.subject,
        stats.* exclude (pupil_no, subject_no)
    from (
        select
            {{ (by + ['pupil_no', 'subject_no']) | join(', ') }},
            count(*)::integer as n_scores,
            {{ exact_mean('z') }} as avg_z,
            {{ steady('stddev_samp(z)', 9) }} as std_z
        from {{ scores }}
        group by all
    ) as stats
    inner join {{ ref('stg_pupils') }} as pupils using (pupil_no)
    inner join {{ ref('stg_score_subjects') }} as subjects using (subject_no)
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

{# Pupils who stand twice on one of a run of 64 papers. A bit for each paper needs far less memory than a row. #}
{% macro pupils_with_repeats(scores, paper='paper_id') -%}
    select pupil_no, {{ paper }} // 64 as run_of_papers
    from {{ scores }}
    group by all
    having count(*) > bit_count(bit_or(1::ubigint << ({{ paper }} % 64)::ubigint))
{%- endmacro %}

{# A class as a number, to stand beside the numbers of score sheets. #}
{% macro class_number(class_id) -%}
    (hash({{ class_id }}) >> 1)::bigint
{%- endmacro %}
