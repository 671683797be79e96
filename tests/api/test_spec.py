import json
import re
import subprocess

from app.api.problems import STATUS_OF
from app.store import codec, inbox
from tests.support.contract import ROOT, SPEC, validator
from tests.support.people import Visitor
from tests.support.servers import PALACE

SCHEMAS = SPEC["components"]["schemas"]


def test_the_committed_spec_is_the_one_that_is_printed_and_served(stack):
    printed = subprocess.run([PALACE, "openapi"], check=True, capture_output=True).stdout
    assert json.loads(printed) == SPEC, "Run `make openapi`."
    assert Visitor(stack.url).get("/openapi.json") == SPEC


def test_the_reference_page_needs_no_internet(stack):
    anyone = Visitor(stack.url)
    assets = re.findall(r'(?:src|href)="([^"]+)"', anyone.send("GET", "/docs").text)
    assert any(asset.endswith(".js") for asset in assets)
    assert all(
        asset.startswith("/docs/") and anyone.send("GET", asset).is_success for asset in assets
    )


def test_the_examples_fit_their_schemas():
    with_examples = {name: each["examples"] for name, each in SCHEMAS.items() if "examples" in each}
    assert "Game" in with_examples
    for name, examples in with_examples.items():
        validator(f"#/components/schemas/{name}").validate(examples[0])


def test_every_stored_type_of_event_and_inbox_item_is_described():
    assert set(SCHEMAS["Event"]["discriminator"]["mapping"]) == set(codec._EVENT_FIELDS)
    assert set(SCHEMAS["InboxItem"]["discriminator"]["mapping"]) == set(inbox._FIELDS)


def test_a_later_type_fits_the_open_unions_but_a_broken_known_one_does_not():
    for union, known in (("Event", "move"), ("InboxItem", "your_turn")):
        fits = validator(f"#/components/schemas/{union}").is_valid
        assert (fits({"n": 1, "type": "later"}), fits({"n": 1, "type": known})) == (True, False)


def test_every_error_code_in_the_source_has_a_status_and_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "app").rglob("*.py"))
    assert set(re.findall(r'Refusal\(\s*"(\w+)"', source)) == set(STATUS_OF)
    page = (ROOT / "docs/api.md").read_text()
    assert [code for code in STATUS_OF if f"`{code}`" not in page] == []
