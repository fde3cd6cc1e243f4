{{ place_scores(kept('stg_scores')) }}
