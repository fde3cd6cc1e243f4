{{ config(materialized='view') }}

{{ landed('exam_types') }}
