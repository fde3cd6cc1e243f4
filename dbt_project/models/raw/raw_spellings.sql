{% set class_rows = ['raw_score_headings', 'raw_students', 'raw_enrolment', 'raw_teaching'] %}
{% set term_rows = ['raw_score_headings', 'raw_enrolment', 'raw_teaching', 'raw_attendance'] %}
{% set day_columns = [
    ('raw_score_headings', 'exam_date'), ('raw_teaching', 'from_date'), ('raw_teaching', 'to_date'),
    ('raw_attendance', 'time'), ('raw_spending', 'time'),
] %}

-- Held, or the last filter would clean every row before they are made distinct.
with typed as materialized (
    {% for model in term_rows %}
        select
            'term' as field,
            file_id,
            {{ term_spelling() }} as spelling
        from (
            select distinct
                file_id,
                term,
                school_year
            from {{ ref(model) }}
        )
        union
    {% endfor %}
    {% for model in class_rows + ['raw_attendance'] %}
        select
            'class' as field,
            file_id,
            unnest([{{ clean('class_name') }}, {{ clean_id('class_id') }}]) as spelling
        from (
            select distinct
                file_id,
                class_id,
                class_name
            from {{ ref(model) }}
        )
        union
    {% endfor %}
    {% for model in ['raw_score_headings', 'raw_enrolment', 'raw_teaching'] %}
        select
            'class' as field,
            file_id,
            {{ group_name('typed') }} as spelling
        from {{ ref(model) }} as typed
        where group_name is not null
        union
    {% endfor %}
    {% for model in class_rows + ['raw_attendance'] %}
        select
            'grade' as field,
            file_id,
            {{ clean('grade') }} as spelling
        from {{ ref(model) }}
        where grade is not null
        union
    {% endfor %}
    {% for model, column in day_columns %}
        select
            'day' as field,
            file_id,
            {{ day_spelling('typed_day') }} as spelling
        from ({{ typed_days(ref(model), column) }})
        union
    {% endfor %}
    select
        'term' as field,
        file_id,
        {{ clean('list_term') }} as spelling
    from {{ ref('raw_students') }}
)

select * from typed
where spelling is not null
