{{ config(materialized='view') }}

{{ landed('enrolment') }}
