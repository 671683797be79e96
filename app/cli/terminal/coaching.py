"""Fetches a hint or a review, and formats it for the terminal."""

from collections.abc import Iterator

from rich.text import Text

from app.cli.terminal.words import Words, counted, plain
from palace_client import ApiError, Client

_WORST_SHOWN = 5
_WHAT_ACCURACY_MEANS = (
    "Accuracy shows how close your moves came to the coach's best ones: 100 means that you never "
    "gave away any chance of winning. Moves count most while the game could still go either way."
)


def hint(client: Client, words: Words) -> Text:
    try:
        given = client.hint(words.view["id"])
    except ApiError as error:
        return Text.styled(plain(error.detail), "yellow")
    return Text.assemble("Hint: ", words.offer(given["move"]), f". {plain(given['detail'])}")


def review(client: Client, words: Words) -> Iterator[Text]:
    try:
        made = client.review(words.view["id"])
    except ApiError as error:
        yield Text.styled(plain(error.detail), "yellow")
        return
    if made["accuracy"] is None:
        yield Text("The review is not ready yet. Ask again in a moment.")
        return
    decisions = made["decisions"]
    judged = counted(len(decisions), "decision")
    yield Text(f"Accuracy {made['accuracy']:.0f} of 100, over {judged}.", "bold")
    yield Text(_WHAT_ACCURACY_MEANS)
    worst = sorted(decisions, key=lambda each: -each["loss"])[:_WORST_SHOWN]
    for number, each in enumerate(decisions, 1):
        if each in worst and each["label"] != "good":
            odds = f" ({each['chance']:.0%} to win, against {each['chance'] - each['loss']:.0%})"
            yield Text.assemble(
                f"  {number}. {plain(each['label']).capitalize()}: ",
                words.offer(each["move"]),
                ". Better: ",
                words.offer(each["best"]),
                odds,
            )
