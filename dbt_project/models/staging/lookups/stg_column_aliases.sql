{{ seed_or_replacement('column_aliases', ['kind', 'column_name', 'aliases']) }}
