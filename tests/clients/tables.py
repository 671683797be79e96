"""Tables that tests need on the server that they all share."""


def waiting_quick_table(client, preset):
    """A quick table for two with only this client at it. Another test may have left one open."""
    view = client.quick_match(preset=preset)
    return view if view["status"] == "lobby" else client.quick_match(preset=preset)
