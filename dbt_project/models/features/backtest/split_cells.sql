select
    school_id,
    splits.split,
    cells.cell_id,
    coalesce(folds.fold, 0) = splits.split or cells.term_order > splits.last_seen_term as is_held_out
from {{ ref('splits') }} as splits
inner join {{ ref('cells') }} as cells using (school_id)
inner join {{ ref('class_folds') }} as folds using (school_id, school_year, class_id)
where splits.split > 0
