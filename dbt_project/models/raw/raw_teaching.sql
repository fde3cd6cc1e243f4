{{ config(materialized='view') }}

{{ landed('teaching') }}
