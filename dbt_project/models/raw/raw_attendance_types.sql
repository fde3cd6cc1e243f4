{{ config(materialized='view') }}

{{ landed('attendance_types') }}
