with typed as (
    {{ with_school(ref('raw_spending')) }}
),

-- Ids, days and amounts repeat far more than they vary, so each spelling is cleaned once.
pupils as (
    select
        spelling,
        {{ clean_id('spelling') }} as student_id
    from (select distinct student_id as spelling from {{ ref('raw_spending') }})
),

dated as (
    select
        spelled.*,
        days.day
    from ({{ typed_days(ref('raw_spending'), 'time') }}) as spelled
    {{ join_days('spelled', 'typed_day', 'days') }}
),

amounts as (
    select
        spelling,
        {{ to_money('spelling') }} as amount
    from (select distinct amount as spelling from {{ ref('raw_spending') }})
),

cleaned as (
    select
        typed.file_id,
        typed.file_row,
        typed.school_id,
        typed.fault,
        dated.day,
        typed.amount as typed_amount,
        pupils.student_id,
        {{ clean('typed.time') }} as typed_time,
        amounts.amount
    from typed
    left join pupils on typed.student_id = pupils.spelling
    left join amounts on typed.amount = amounts.spelling
    left join dated on typed.file_id = dated.file_id and {{ without_clock('typed.time') }} = dated.typed_day
),

-- Card exports write spending as negative, and people as positive. Most of a file's rows are spending.
signs as (
    select
        file_id,
        if(sum(sign(amount)) > 0, 1, -1) as spending_sign
    from cleaned
    group by all
),

checked as (
    select
        cleaned.* exclude (fault, amount, typed_amount),
        amount * spending_sign as spent,
        case
            {{ common_faults(['student_id', 'typed_time', 'typed_amount']) }}
            when day is null then {{ left_out("'bad_date'", unless_a_name('typed_time')) }}
            when amount is null or abs(amount) >= 1e9 then {{ left_out("'bad_number'", unless_a_name('typed_amount')) }}
            when spent <= 0 then {{ left_out("'not_spending'") }}
        end as left_out
    from cleaned
    inner join signs using (file_id)
)

select * from ({{ events_once('checked', ['spent']) }})
