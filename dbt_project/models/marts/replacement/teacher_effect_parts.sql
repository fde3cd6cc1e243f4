with classes as (
    select
        parts.school_id,
        parts.teacher_id,
        parts.subject,
        'class' as kind,
        {{ term_name('cells.term_order') }} as term,
        cells.class_id,
        classes.class_name,
        row_number() over (
            partition by parts.school_id, parts.teacher_id, parts.subject
            order by cells.term_order, classes.class_name, cells.class_id, parts.actual_z
        ) as line,
        parts.n_students,
        parts.has_earlier_scores,
        {{ steady('parts.from_scores_z') }} as from_scores_z,
        {{ steady('parts.expected_z') }} as expected_z,
        {{ steady('parts.actual_z') }} as actual_z,
        {{ steady('parts.weight') }} as weight,
        {{ steady('parts.weight * (parts.actual_z - parts.expected_z)') }} as part
    from ({{ unpack('replacement_fit', 'parts') }}) as parts
    inner join {{ ref('cells') }} as cells using (cell_id)
    {{ join_class('cells') }}
),

-- The classes add up to the estimate at the fitted variances, against teachers in general. The published
-- effect averages over the variances, and is against the subject's current teachers.
adjustments as (
    select
        school_id,
        teacher_id,
        subject,
        'adjustment' as kind,
        max(classes.line) + 1 as line,
        {{ steady('published.effect - effects.at_fitted_variances') }} as part
    from ({{ unpack('replacement_fit', 'effects') }}) as effects
    inner join classes using (school_id, teacher_id, subject)
    inner join {{ ref('teacher_effects') }} as published using (school_id, teacher_id, subject)
    group by school_id, teacher_id, subject, published.effect, effects.at_fitted_variances
)

select * from classes
union all by name
select * from adjustments
