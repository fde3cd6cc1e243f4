{{ config(materialized='view') }}

{{ landed('teachers') }}
