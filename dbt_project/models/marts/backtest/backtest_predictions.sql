with estimates as (
    select * from {{ ref('simple_estimates') }}
    union all by name
    select
        *,
        'default' as model
    from ({{ unpack('backtest_fit', 'estimates') }})
    union all by name
    select
        school_id,
        split,
        subject,
        teacher_id,
        'forest' as model,
        (contrib_rf + contrib_gb) / 2 as estimate
    from ({{ unpack('forest_fit', 'estimates') }})
    where split > 0
),

models as (
    select distinct
        school_id,
        model
    from estimates
),

-- Every method is scored on the same cells: those whose teacher has another class that the fit has seen.
cells as (
    select * from {{ ref('held_out_cells') }}
    semi join (
        select * from {{ ref('cell_teachers') }}
        inner join estimates using (school_id, subject, teacher_id)
        where estimates.model = 'default'
    ) using (split, cell_id)
),

-- A method with no estimate of a teacher says "average".
predicted as (
    select
        cells.*,
        model,
        if(split <= {{ n_folds() }}, 'classes', 'latest_term') as holdout,
        first(teacher_id order by credits.share desc, teacher_id asc) as main_teacher_id,
        sum(credits.share * coalesce(estimates.estimate, 0)) as estimate
    from cells
    inner join models using (school_id)
    inner join {{ ref('cell_teachers') }} as credits using (school_id, subject, cell_id)
    left join estimates using (school_id, split, model, subject, teacher_id)
    group by all
),

-- z is relative, and a campus's lead is not its teachers', so both sides are taken against the classes alongside.
centred as (
    select
        *,
        gain - sum(n_pupils * gain) over alongside / sum(n_pupils) over alongside as actual,
        estimate - sum(n_pupils * estimate) over alongside / sum(n_pupils) over alongside as predicted
    from predicted
    window alongside as (partition by school_id, holdout, target, model, term_order, subject, comparison_group, campus)
    qualify count(*) over alongside > 1
)

select
    school_id,
    model,
    holdout,
    case when holdout = 'classes' then split end as fold,
    target,
    {{ term_name('term_order') }} as term,
    class_id,
    subject,
    main_teacher_id as teacher_id,
    is_new_pair,
    n_pupils::integer as n_students,
    {{ steady('estimate') }} as estimate,
    {{ steady('predicted') }} as predicted,
    {{ steady('actual') }} as actual
from centred
-- Only a fit that saw none of these pupils' terms can serve the placebo.
where target = 'gain' or holdout = 'classes'
