{% set sources = [
    ('raw_teaching', false), ('raw_teaching', true), ('raw_students', false), ('raw_enrolment', false),
    ('raw_enrolment', true), ('raw_score_headings', false), ('raw_score_headings', true), ('raw_attendance', false),
] %}

with names as (
    select * from {{ ref('raw_class_names') }}
),

mentions as (
    {% for model, is_group in sources %}
        select distinct
            school_id,
            {{ 'school_year' if model != 'raw_students' else '0' }} as school_year,
            {{ class_spelling('typed', is_group) }} as spelling,
            {{ group_name('typed') if is_group else clean_id('class_id') }} as typed_id,
            {{ group_name('typed') if is_group else clean('class_name') }} as class_name,
            {{ clean('class_name') if is_group else 'null' }} as home_name,
            {{ clean('grade') }} as grade,
            {{ clean('campus') }} as campus,
            {{ loop.index }} as precedence,
            {{ model == 'raw_teaching' }} as is_timetabled,
            concat('{{ model }}'{{ ', term_order, exam' if model == 'raw_score_headings' }}) as occasion
        from ({{ with_school(class_mentions(model, is_group), has_term=model != 'raw_students') }}) as typed
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

parsed as (
    select
        mentions.* exclude (campus),
        named.number,
        named.stream,
        -- The students file has no term, and is for the latest year.
        if(school_year = 0, max(school_year) over (partition by school_id), school_year) as in_year,
        coalesce({{ clean_id('mentions.class_name') }} = typed_id, true) as is_name_only,
        coalesce({{ class_level('named', 'graded') }}, home.level) as stated_level,
        {{ stage_start('stated_level') }} as stated_stage,
        coalesce(named.intake, graded.intake, home.intake) as stated_intake,
        coalesce(named.campus, {{ campus_name('mentions.campus') }}, home.campus) as campus,
        named.level is not null or named.intake is not null as says_grade
    from mentions
    inner join names as named
        on named.field = 'class' and coalesce(mentions.class_name, mentions.typed_id) = named.spelling
    left join names as graded on graded.field = 'grade' and mentions.grade = graded.spelling
    left join names as home on home.field = 'class' and mentions.home_name = home.spelling
    where mentions.typed_id is not null
),

-- 2021级 is a grade once the stage is known: from the name, or because the school has only one.
staged as (
    select
        *,
        coalesce(
            case left(stated_intake, 1) when '高' then 9 when '初' then 6 when '小' then 0 end,
            if(min(stated_stage) over school = max(stated_stage) over school, min(stated_stage) over school, null)
        ) as stage,
        try_cast(regexp_extract(stated_intake, '\d{4}') as integer) as intake_year,
        if(stage = 0, 6, 3) as n_years,
        in_year + 1 - intake_year + if(stated_intake like '%届', n_years, 0) as nth_year,
        bool_and(is_name_only) over (partition by school_id, in_year, typed_id) as is_never_an_id
    from parsed
    window school as (partition by school_id)
),

named as (
    select
        * exclude (nth_year),
        coalesce(stated_level, case when nth_year between 1 and n_years then stage + nth_year end) as level,
        coalesce(level - {{ stage_start('level') }}, staged.nth_year) as year_of_stage,
        case when level is null then stated_intake end as intake,
        -- Other ids, such as 701 or G1, are codes, and stay as they are.
        is_never_an_id and regexp_matches(typed_id, '\p{Han}|\s|^\(?\d\d?\)?$') as is_a_name,
        hash(school_id, in_year, campus, level, intake, number, stream) as said
    from staged
),

as_said as (
    select
        said,
        school_id,
        in_year,
        campus,
        level,
        year_of_stage,
        number,
        stream,
        -- 高三5班 is also 305, 3-5 and 1205, and in 2023 it is 2105 by its entry or 2405 by its leaving.
        coalesce(
            coalesce(number * 100, 0) + try_cast(ltrim(stream, '.') as smallint), if(stream is null, number, null)
        ) as code,
        list_transform(
            [level, year_of_stage, in_year + 1 - year_of_stage, in_year + 1 - year_of_stage + if(level < 7, 6, 3)],
            lambda prefix: prefix % 100 * 100 + number
        ) as codes,
        bool_or(is_timetabled) as is_timetabled,
        bool_and(is_a_name) as is_a_name,
        list(distinct occasion) as occasions
    from named
    group by all
),

-- A name that leaves out the campus, the grade or a remark such as (理) is the timetable's class,
-- if they fit only each other and never meet. So is a code for the class that it spells.
completed as (
    select
        own.said,
        listed.said as listed_as
    from as_said as own
    inner join as_said as listed using (school_id, in_year)
    where
        listed.is_timetabled and not own.is_timetabled and (own.is_a_name or listed.is_a_name)
        and (
            (own.number, own.stream) is not distinct from (listed.number, listed.stream)
            or list_contains(listed.codes, own.code) or list_contains(own.codes, listed.code)
            or (
                own.number = listed.number and (own.stream is null or listed.stream is null)
                and regexp_matches(concat(own.stream, listed.stream), '\p{Han}')
            )
        )
        and coalesce(own.campus = listed.campus, true)
        and coalesce(own.level = listed.level, own.year_of_stage = listed.year_of_stage, true)
        and not list_has_any(own.occasions, listed.occasions)
    window rivals as (partition by listed.said)
    qualify
        count(*) over (partition by own.said) = 1
        and count(distinct own.level) over rivals <= 1 and count(distinct own.campus) over rivals <= 1
        and count(distinct own.year_of_stage) over rivals <= 1
        and count(distinct regexp_extract(own.stream, '.*\p{Han}.*')) over rivals <= 1
),

linked as (
    select
        named.*,
        coalesce(completed.listed_as, said) as class_key
    from named
    left join completed using (said)
),

classes as (
    select
        class_key,
        school_id,
        in_year,
        min(level) as level,
        min(intake) as intake,
        min(campus) as campus,
        min(number) as number,
        arg_min(typed_id, (is_a_name, not says_grade, precedence, typed_id)) as typed_id,
        concat(
            min(campus) || '-',
            coalesce({{ grade_name('min(level)') }}, replace(min(intake) || '级', '届级', '届')),
            coalesce(printf('(%02d)', min(number)), ''),
            upper(min(stream))
        ) as full_name,
        bool_and(is_a_name) as is_a_name,
        bool_and(is_a_name and not says_grade) and min(level) is not null as is_bare,
        count(distinct typed_id) filter (not is_a_name) as n_ids
    from linked
    group by class_key, school_id, in_year
),

-- A bare 5 is no id where several grades or campuses have one.
identified as (
    select
        *,
        is_a_name and count(*) over (partition by school_id, typed_id, in_year) > 1 as is_renamed
    from classes
)

-- 高一1班 in one file is the 高一(1) of another, and takes that class's id if it has one.
select
    linked.school_id,
    linked.school_year,
    linked.spelling,
    linked.in_year,
    min(case
        when not linked.is_a_name or classes.n_ids > 1 then linked.typed_id
        when classes.is_renamed then classes.full_name
        else classes.typed_id
    end) as class_id,
    min(classes.full_name) filter (classes.is_renamed or classes.is_bare) as class_name,
    min(classes.level) as level,
    min(coalesce((linked.in_year + 1 - classes.level)::varchar, classes.intake)) as year_group,
    min(coalesce(concat(classes.campus || '-', '') || classes.number, classes.typed_id)) as place_in_year
from linked
inner join identified as classes using (class_key)
group by all
