with names as (
    select * from {{ ref('raw_class_names') }}
),

-- Where files describe a class differently, the earlier source wins.
mentions as (
    {% for model in ['stg_teaching', 'stg_students', 'stg_enrolment', 'stg_score_headings', 'stg_attendance'] %}
        select distinct
            school_id,
            class_id,
            class_name,
            {% if model != 'stg_attendance' %}grade, campus,{% endif %}
            file_id,
            {{ loop.index }} as precedence,
            {{ loop.last }} as is_hearsay,
            coalesce(term_order, current_term) as term_order
        from {{ ref(model) }}
        inner join {{ ref('stg_latest_terms') }} using (school_id)
        where left_out is null and class_id is not null
        {% if not loop.last %}union all by name{% endif %}
    {% endfor %}
),

described as (
    select
        mentions.* exclude (campus),
        {{ school_year('term_order') }} as school_year,
        -- An id such as G1 may be a grade or a group. It counts as a name only with a grade and a number.
        mentions.class_name is not null or named.number is not null as is_name,
        coalesce(graded.level, case when is_name then named.level end) as level,
        coalesce(graded.intake, case when is_name then named.intake end) as intake,
        regexp_replace(coalesce(mentions.campus, named.campus), '(.)校区$', '\1') as campus,
        named.number,
        (precedence, -term_order, mentions.class_name, mentions.grade, mentions.campus) as trust
    from mentions
    left join names as named
        on named.field = 'class' and coalesce(mentions.class_name, mentions.class_id) = named.spelling
    left join names as graded on graded.field = 'grade' and mentions.grade = graded.spelling
),

classes as (
    select
        school_id,
        school_year,
        class_id,
        coalesce(arg_min(class_name, trust), class_id) as class_name,
        {% for column in ['grade', 'level', 'intake', 'campus', 'number'] %}
            arg_min({{ column }}, trust) as {{ column }},
        {% endfor %}
        max(file_id) filter (not is_hearsay and is_reused) as reused_in_file
    from (
        select
            *,
            count(distinct level) over in_file > 1 or count(distinct campus) over in_file > 1 as is_reused
        from described
        window in_file as (partition by school_id, school_year, class_id, precedence)
    )
    group by school_id, school_year, class_id
)

select
    * exclude (grade, intake),
    coalesce(grade, {{ grade_name('level') }}, intake || '级') as grade,
    -- The year group: the same for a pupil in every year, wherever the grade allows that.
    coalesce('began' || (school_year - level), 'entered' || intake, school_year || lower(classes.grade)) as cohort,
    not exists (
        from {{ ref('stg_value_words') }} as words
        where words.field = 'class' and contains(lower(classes.class_name), words.word)
    ) as is_class
from classes
