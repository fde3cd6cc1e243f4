with metrics as (
    select * from {{ ref('model_metrics') }}
    where model = 'default'
),

slopes as (
    select * from metrics
    where metric = 'backtest_slope'
),

-- At 90%, one sound school in ten would fail by chance. This is the 99% interval.
failed_placebos as (
    select school_id from metrics
    where metric = 'placebo_slope' and abs(value) > (high - value) * 2.576 / {{ z_90() }}
)

select
    school_id,
    case
        when failed_placebos.school_id is not null then 'placebo_failed'
        when slopes.low is null then 'too_little_data'
        when slopes.high < 0 then 'contradicted'
        when slopes.low <= 0 then 'unconfirmed'
        when slopes.high < 0.8 then 'overstated'
        when slopes.low > 1.25 then 'understated'
        else 'confirmed'
    end as verdict,
    slopes.value as slope,
    slopes.low as slope_low,
    slopes.high as slope_high,
    coalesce(slopes.n, 0) as n
from {{ ref('school_terms') }} as terms
left join slopes using (school_id)
left join failed_placebos using (school_id)
where terms.runs_backtest
