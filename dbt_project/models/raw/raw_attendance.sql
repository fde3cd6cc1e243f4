{{ config(materialized='view') }}

{{ landed('attendance') }}
