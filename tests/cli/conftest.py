import pytest
from click.testing import CliRunner

from whist_api.cli import main


@pytest.fixture
def whist_api(database_url):
    return lambda *words: CliRunner().invoke(main, words, env={"WHIST_DATABASE_URL": database_url})
