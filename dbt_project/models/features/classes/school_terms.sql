select
    school_id,
    current_term,
    staff_term,
    scored_term,
    list_contains(settings.jobs, 'replacement') and staff_term is not null and scored_term is not null as is_ranked
from {{ ref('stg_latest_terms') }}
inner join {{ ref('stg_schools') }} using (school_id)
cross join {{ ref('stg_settings') }} as settings
