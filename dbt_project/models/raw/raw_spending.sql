{{ config(materialized='view') }}

{{ landed('spending') }}
