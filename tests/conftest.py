import pytest
from hypothesis import settings

pytest.register_assert_rewrite("helpers")
settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")
