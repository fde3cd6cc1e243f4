# dbt works in a private file beside the warehouse, so an open BI connection cannot block it.
# The plugin publishes the marts to STAFFROOM_DB after a passing build.
staffroom:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('STAFFROOM_DB', 'warehouse.duckdb') }}.build/staffroom.duckdb"
      # While one model waits for DuckDB or for a fit, dbt prepares the next.
      threads: 4
      config_options:
        autoinstall_known_extensions: false
        preserve_insertion_order: false
        # Joins run as written, with the left side streamed and the right side held in memory. DuckDB's own guesses
        # would often hold all the scores instead, or write a view of them to disk to save reading it twice.
        disabled_optimizers: join_order,build_side_probe_side,common_subplan
      plugins:
        - module: staffroom.warehouse.plugin
