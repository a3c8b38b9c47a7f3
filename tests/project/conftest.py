import pytest

from support.project import Project


@pytest.fixture
def project(tmp_path, vm, capsys):
    yield (project := Project(tmp_path, vm, capsys))
    project.close()
