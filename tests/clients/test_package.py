"""The client's promises: its types, its names and its one dependency."""

import ast
import re
import sys
from typing import get_args, get_type_hints, is_typeddict

import pytest

import palace_client
from palace_client import Client, Site, types
from tests.support.contract import ROOT, SPEC

HOME = ROOT / "clients" / "python"
SCHEMAS = SPEC["components"]["schemas"]
SHAPES = {name: shape for name, shape in vars(types).items() if is_typeddict(shape)}
NOT_IN_THE_SPEC = {
    "_Numbered",
    "_Terms",
    "_Board",
    "_Titled",
    "_Totals",
    "_Export",
    "_Named",
    "_Profile",
    "_TimedItem",
}
NAMED_OTHERWISE = {"View": "Game", "SiteInfo": "Site", "_Theme": "SiteTheme"}


def members(name):
    schema = SCHEMAS[name]
    return [SCHEMAS[each["$ref"].split("/")[-1]] for each in schema.get("oneOf", [])] or [schema]


@pytest.mark.parametrize("name", sorted(SHAPES.keys() - NOT_IN_THE_SPEC))
def test_a_type_has_the_keys_of_its_schema(name):
    shape, schemas = SHAPES[name], members(NAMED_OTHERWISE.get(name, name.lstrip("_")))
    hints = get_type_hints(shape)
    assert hints.keys() == {key for schema in schemas for key in schema["properties"]}
    assert shape.__required_keys__ == set.intersection(
        *(set(s.get("required", ())) for s in schemas)
    )
    if len(schemas) == 1 and name != "View":
        for key, field in schemas[0]["properties"].items():
            may_be_null = any("null" in one.get("type", ()) for one in field.get("anyOf", [field]))
            assert (type(None) in get_args(hints[key])) == may_be_null, key
            assert set(field.get("enum", ())) <= set(get_args(hints[key])), key


def test_create_game_names_every_field():
    [fields] = get_args(get_type_hints(Client.create_game)["fields"])
    assert get_type_hints(fields).keys() == SCHEMAS["NewGame"]["properties"].keys()


def test_create_tournament_names_every_field():
    [fields] = get_args(get_type_hints(Client.create_tournament)["fields"])
    assert {"name", *get_type_hints(fields)} == SCHEMAS["TournamentRequest"]["properties"].keys()


def test_the_readme_lists_every_public_name():
    listed = set(re.findall(r"`(\w+)[`(]", (HOME / "README.md").read_text()))
    methods = [name for name in {*dir(Client), *dir(Site)} if not name.startswith("_")]
    assert {*palace_client.__all__, *types.__all__, *methods} <= listed
    assert set(types.__all__) == {name for name in SHAPES if not name.startswith("_")}


def test_httpx_is_the_only_dependency():
    imported = set()
    for source in (HOME / "palace_client").glob("*.py"):
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert packages - sys.stdlib_module_names == {"httpx", "palace_client"}
