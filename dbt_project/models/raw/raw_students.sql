{{ config(materialized='view') }}

{{ landed('students') }}
