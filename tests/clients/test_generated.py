"""Clients that other people's tools make from the committed spec."""

import json
import re

from tests.clients.programs import activated, require, run
from tests.clients.proxy import edited
from tests.support.contract import ROOT

TYPESCRIPT = ROOT / "clients" / "typescript"


def from_a_newer_server(view):
    view["events"].insert(0, {"n": view["version"], "type": "confetti", "colour": "gold"})
    view["seats"][1]["computer"] = "grandmaster"
    view |= {"preset": "added_later", "weather": "fine"}


def test_the_generated_python_client_plays_a_game_on_a_newer_server(proxy, tmp_path):
    output = run(
        *("openapi-python-client", "generate", "--fail-on-warning", "--meta", "none"),
        *("--path", ROOT / "openapi" / "openapi.json", "--output-path", "palace_api"),
        cwd=tmp_path,
    )
    assert "warning" not in output.lower()

    def modernise(call, forward):
        reply = forward()
        is_a_move = reply.is_success and call.path.endswith("/moves")
        return edited(reply, from_a_newer_server) if is_a_move else reply

    proxy.meddle = modernise
    script = ROOT / "tests" / "clients" / "play_generated.py"
    output = run("python", script, proxy.url, env=activated() | {"PYTHONPATH": str(tmp_path)})
    assert output.splitlines() == [
        "status: finished",
        "unknown: confetti",
        "replay: EndedEvent",
        "inbox: GameOverItem",
        "refusal: game_over",
    ]


def test_the_generated_typescript_types_check():
    require("node", "npm")
    wanted = json.loads((TYPESCRIPT / "package.json").read_text())["devDependencies"]
    if any(installed_version(package) != version for package, version in wanted.items()):
        run("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts", cwd=TYPESCRIPT)
    (TYPESCRIPT / "palace.d.ts").unlink(missing_ok=True)
    output = run("npm", "run", "--silent", "generate", cwd=TYPESCRIPT)
    assert not re.search("warn|⚠|✘", output, re.IGNORECASE), output
    run("npm", "run", "--silent", "check", cwd=TYPESCRIPT)


def test_the_lock_file_names_no_registry():
    packages = json.loads((TYPESCRIPT / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def installed_version(package):
    manifest = TYPESCRIPT / "node_modules" / package / "package.json"
    return json.loads(manifest.read_text())["version"] if manifest.exists() else None
