{{ pupils_with_repeats(ref('z_scores')) }}
