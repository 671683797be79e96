import pytest

from tests.support.sites import Backend


@pytest.fixture
def site(stack):
    return Backend(stack)
