"""A site's colours, judged by the pixels that the browser draws."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.support.people import NO_SETUP
from tests.support.sites import Backend
from tests.web.deals import BRISK
from tests.web.device import PHONE

pytestmark = pytest.mark.slow

# The colour and the middle of each visible text, which is then made transparent.
TEXTS = """() => {
    const within = document.querySelector(".result") ?? document.querySelector("main");
    const elements = [...within.querySelectorAll(":not(svg *, option, :disabled, .unseen *)")];
    const found = elements.flatMap(each => [...each.childNodes].flatMap(node => {
        if (!(node instanceof Text && node.data.trim() && each.checkVisibility())) return [];
        const range = new Range();
        range.selectNode(node);
        const { x, y, width, height } = range.getClientRects()[0];
        const colour = getComputedStyle(each).color.match(/\\d+/g).map(Number);
        const text = { text: node.data, colour, x: x + width / 2, y: y + height / 2 };
        return text.y < innerHeight ? [text] : [];
    }));
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(
        "* { -webkit-text-fill-color: transparent; text-shadow: none !important }");
    return found;
}"""
PIXELS = """async ([png, points]) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return points.map(({ x, y }) => [...canvas.getImageData(x, y, 1, 1).data].slice(0, 3));
}"""
DESKTOP = {"width": 1280, "height": 800}


def pixels(page, points):
    return page.evaluate(PIXELS, [b64encode(page.screenshot()).decode(), points])


def contrast(*colours):
    def luminance(colour):
        linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def hard_to_read(page):
    texts = page.evaluate(TEXTS)
    assert len(texts) > 5
    behind = pixels(page, texts)
    ratios = {t["text"]: contrast(t["colour"], b) for t, b in zip(texts, behind, strict=True)}
    return {text: round(ratio, 1) for text, ratio in ratios.items() if ratio < 4.5}


def screens(stack, new_device, theme, size):
    """Yields the page at the start, a form, the table and the result."""
    site = Backend(stack)
    site.configure(theme=theme)
    user = site.user()
    game = site.deal(user, "medium", deck=BRISK, rules=NO_SETUP)
    device = new_device(viewport=size).open(f"/site/{user.token}")
    expect(device.link("Resume")).to_be_visible()
    yield device.page
    device.open("/host").sees("Time for each turn")
    yield device.page
    device.sit_at(game).card("3C").click()
    device.page.mouse.move(0, 0)
    yield device.page
    user.play_out(game)
    device.page.reload()
    expect(device.button("Rematch")).to_be_visible()
    yield device.page


@pytest.mark.parametrize(
    ("colour", "size"),
    [
        (None, PHONE),
        ("#ffffff", DESKTOP),
        ("#000000", PHONE),
        ("#767676", DESKTOP),
        ("#ff0000", PHONE),
    ],
)
def test_text_is_readable_on_any_colour(stack, new_device, colour, size):
    theme = dict.fromkeys(("felt", "accent", "card_back"), colour) if colour else {}
    assert [hard_to_read(page) for page in screens(stack, new_device, theme, size)] == [{}] * 4


def test_a_blue_theme_leaves_no_green_or_gold(stack, new_device):
    theme = {"felt": "#1040a0", "accent": "#80b0ff", "card_back": "#202080"}
    grid = [{"x": x, "y": y} for x in range(0, 360, 4) for y in range(0, 640, 4)]
    for page in screens(stack, new_device, theme, PHONE):
        # Card faces, paper edges, avatars and letters have colours of their own.
        page.evaluate(TEXTS)
        add_rule = "rule => document.adoptedStyleSheets[0].insertRule(rule)"
        page.evaluate(add_rule, ".card:not(.back), .avatar, .icon { opacity: 0 }")
        page.evaluate(add_rule, ".card { border: 0 !important; box-shadow: none !important }")
        assert [colour for colour in pixels(page, grid) if max(colour) > colour[2] + 10] == []
