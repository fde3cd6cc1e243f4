-- Each part is rounded to six decimals.
select
    school_id,
    teacher_id,
    subject,
    effects.effect,
    coalesce(sum(parts.part), 0) as total
from {{ ref('teacher_effects') }} as effects
left join {{ ref('teacher_effect_parts') }} as parts using (school_id, teacher_id, subject)
group by all
having abs(total - effects.effect) > 1e-6 * (count(*) + 1)
