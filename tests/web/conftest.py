import pytest

from tests.web.visiting import visitor


@pytest.fixture
def edition(finished, database):
    return finished[1]


@pytest.fixture
def reader(finished, database):
    """A planner of the agency that has the finished run."""
    return visitor(finished[0].planner)


@pytest.fixture
def planner(agency):
    return visitor(agency.planner)


@pytest.fixture
def page(browser):
    """Fails its test on any error in the console, which is also where a breach of the CSP is reported."""
    errors = []
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("dialog", lambda dialog: (errors.append(f"a script ran: {dialog.message}"), dialog.dismiss()))
    yield context.new_page()
    assert errors == []
