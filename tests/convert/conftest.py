from tests.cli.conftest import seamcut as seamcut
from tests.cli.conftest import write as write
