select
    spelling,
    school_year,
    school_year * 10 + number as term_order
from {{ ref('raw_terms') }}
