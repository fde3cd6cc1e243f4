{% set models = ['raw_teaching', 'raw_students', 'raw_enrolment', 'raw_score_headings', 'raw_attendance'] %}

with mentions as (
    {% for model in models %}
        select distinct
            school_id,
            {{ 'school_year' if model != 'raw_students' else '0' }} as school_year,
            {{ clean_id('class_id') }} as typed_id,
            {{ clean('class_name') }} as class_name,
            {{ loop.index }} as precedence
        from ({{ with_school(ref(model), has_term=model != 'raw_students') }})
        where fault is null
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

named as (
    select
        mentions.*,
        -- The students file has no term, and is for the latest year.
        if(school_year = 0, max(school_year) over (partition by school_id), school_year) as in_year,
        coalesce({{ clean_id('mentions.class_name') }} = typed_id, true) as is_name_only,
        (names.campus, names.level, names.intake, names.number, names.stream) as what_it_says
    from mentions
    inner join {{ ref('raw_class_names') }} as names
        on names.field = 'class' and coalesce(mentions.class_name, mentions.typed_id) = names.spelling
    where coalesce(names.level::varchar, names.intake) is not null
),

classes as (
    select
        school_id,
        in_year,
        what_it_says,
        arg_min(typed_id, (is_name_only, precedence, typed_id)) as class_id,
        -- Two ids, or two names side by side in the timetable or the pupil list, are two classes.
        greatest(
            count(distinct typed_id) filter (not is_name_only),
            count(distinct typed_id) filter (precedence = 1),
            count(distinct typed_id) filter (precedence = 2)
        ) as n_ids
    from named
    group by all
)

-- 高一1班 in one file is the 高一(1) of another, and takes that class's id if it has one.
select
    school_id,
    named.school_year,
    named.typed_id,
    min(classes.class_id) as class_id
from named
inner join classes using (school_id, in_year, what_it_says)
where named.is_name_only and classes.n_ids <= 1 and regexp_matches(named.typed_id, '\p{Han}')
group by all
