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
        contribution as estimate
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
    select
        *,
        if(split <= {{ n_folds() }}, 'classes', 'latest_term') as holdout,
        -- z is relative, and a campus's lead is not its teachers', so both sides are against the classes alongside.
        dense_rank() over (order by school_id, holdout, target, term_order, subject, comparison_group, campus)
            as alongside
    from {{ ref('held_out_cells') }}
    semi join (
        select * from {{ ref('cell_teachers') }}
        inner join estimates using (school_id, subject, teacher_id)
        where estimates.model = 'default'
    ) using (split, cell_id)
),

fits as (
    select distinct
        alongside,
        split
    from cells
),

-- Each fit rates the classes alongside too, as other folds' fits have seen the cell that is being predicted.
-- A method with no estimate of a teacher says "average".
rated as (
    select
        cells.* exclude (split),
        models.model,
        cells.split,
        fits.split as rated_by,
        first(credits.teacher_id order by credits.share desc, credits.teacher_id asc) as main_teacher_id,
        sum(credits.share * coalesce(estimates.estimate, 0)) as estimate
    from cells
    inner join fits using (alongside)
    inner join models using (school_id)
    inner join {{ ref('cell_teachers') }} as credits using (school_id, subject, cell_id)
    left join estimates
        on
            cells.school_id = estimates.school_id
            and fits.split = estimates.split
            and models.model = estimates.model
            and cells.subject = estimates.subject
            and credits.teacher_id = estimates.teacher_id
    group by all
),

centred as (
    select
        *,
        gain - sum(n_pupils * gain) over together / sum(n_pupils) over together as actual,
        estimate - sum(n_pupils * estimate) over together / sum(n_pupils) over together as predicted
    from rated
    window together as (partition by alongside, model, rated_by)
    qualify count(*) over together > 1 and rated_by = split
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
