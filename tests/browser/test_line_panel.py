import math

import pytest
from playwright.sync_api import expect
from pytest import approx

LINEAR = {"kernel": {"type": "linear"}, "C": "inf"}
# The best line is x₁ = 0, with a margin of 2.
POINTS, LABELS = [[-1, 0], [-2, 2], [-2, -2], [1, 0], [2, 2], [2, -2]], [-1, -1, -1, 1, 1, 1]


@pytest.fixture
def panel(playground):
    playground.set_points(POINTS, LABELS, **LINEAR, line={"weights": [2, 0], "bias": 0})
    return playground.open_panel("line")


def slot(panel, name):
    return panel.locator(f"[data-slot={name}]:visible")


def type_in(panel, **numbers):
    for name, value in numbers.items():
        box = panel.get_by_label({"w1": "w₁", "w2": "w₂"}.get(name, name), exact=True)
        box.fill(str(value))
        box.press("Enter")


def test_a_typed_line_is_drawn_and_scored(playground, panel):
    expect(slot(panel, "verdict")).to_contain_text("50% of the widest")
    type_in(panel, b=1.5)
    expect(slot(panel, "verdict")).to_contain_text("one point is inside")
    assert playground.is_painted("accent", -0.75, 2.4)
    assert playground.is_painted("bad", -1, 0, offset=(0, 9))
    assert not playground.is_painted("bad", 1, 0, offset=(0, 9))
    type_in(panel, w1=0)
    assert playground.scene["line"]["weights"] == [2, 0]


def test_the_grips_slide_turn_and_widen_it(playground, panel):
    def pull(name, to):
        playground.page.get_by_label(name).hover()
        playground.page.mouse.down()
        playground.page.mouse.move(*playground.pixel(*to), steps=3)
        playground.page.mouse.up()
        line = playground.scene["line"]
        return line["weights"][0] * to[0] + line["weights"][1] * to[1] + line["bias"]

    assert pull("Slide your line", (0.5, 0.3)) == approx(0, abs=0.05)
    assert pull("Turn your line", (1.5, 1.3)) == approx(0, abs=0.05)
    assert playground.scene["line"]["weights"] == approx([math.sqrt(2), -math.sqrt(2)], abs=0.05)
    assert pull("Widen or narrow", (0.5, -1.5)) == approx(1, abs=0.05)
    assert playground.scene["points"] == POINTS


def test_it_glides_to_the_optimum_in_one_step_of_undo(playground, panel):
    type_in(panel, w2=1)
    panel.get_by_role("button", name="Glide to the best").click()
    playground.wait_until("store.scene.line.weights === fit.value.solution.weights")
    expect(slot(panel, "verdict")).to_contain_text("This is the SVM")
    playground.evaluate("store.undo()")
    assert playground.scene["line"] == {"weights": [2, 1], "bias": 0}


def test_many_lines_separate(playground, panel):
    panel.get_by_role("button", name="Many lines").click()
    expect(panel.locator(".chart-line")).to_have_count(1)
    margins = []
    for _ in range(5):
        panel.get_by_role("button", name="Try the next line").click()
        margins.append(2 / math.hypot(*playground.scene["line"]["weights"]))
    assert margins == sorted(set(margins))
    assert margins[-1] == approx(2)


def test_the_distance_and_the_margin_have_the_textbook_values(playground, panel):
    playground.set_points([[0, -2], [3, 4]], [-1, 1], line={"weights": [3, 4], "bias": -5})
    panel.get_by_role("button", name="Distance").click()
    playground.hover(3, 4)
    expect(slot(panel, "r")).to_have_text("4")
    expect(slot(panel, "foot")).to_have_text("(0.6, 0.8)")
    expect(slot(panel, "origin")).to_have_text("−1")
    expect(slot(panel, "x1")).to_have_text("(3, 4, 1)")
    assert playground.is_painted("ink", 1.2, 1.6)

    panel.get_by_role("button", name="Margin", exact=True).click()
    norm = panel.get_by_role("textbox", name="Length of w")
    norm.fill("1")
    norm.press("Enter")
    for margin in ("2", "1", "0.5"):
        expect(slot(panel, "margin")).to_have_text(margin)
        panel.get_by_title("Double w and b").click()
    assert playground.scene["line"] == {"weights": [4.8, 6.4], "bias": -8}


def test_a_curved_boundary_offers_the_linear_kernel(playground):
    playground.load("moons")
    panel = playground.open_panel("line")
    panel.get_by_role("button", name="Use the linear kernel").click()
    expect(slot(panel, "verdict")).to_contain_text("Your line costs")
    playground.page.click("#panel-close")
    expect(playground.page.locator(".handle")).to_have_count(0)


def test_a_slice_or_one_feature_offers_the_way_to_a_plane(playground):
    playground.load("iris")
    panel = playground.open_panel("line")
    for patch, offer in (
        ({"fit_on": "all"}, "Fit on the two plotted features"),
        ({"features": [2]}, "Plot two features"),
    ):
        playground.set(**patch)
        panel.get_by_role("button", name=offer).click()
        expect(slot(panel, "verdict")).to_contain_text("Your line costs")
