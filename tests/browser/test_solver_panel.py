from playwright.sync_api import expect
from pytest import approx


def test_xor_step_by_step(playground):
    playground.load("xor")
    panel = playground.open_panel("solver")
    dual, caption = panel.locator("[data-slot=dual]"), playground.page.locator("#plot-caption")
    expect(caption).to_contain_text("step 0 of 2")
    assert not playground.is_painted("ink", 1, 0.5)

    panel.get_by_label("One step on").click()
    expect(dual).to_have_text("0.125")
    expect(caption).to_contain_text("step 1 of 2")
    # With only the left pair at work, g = x₂(1 − x₁)/2.
    assert playground.is_painted("ink", 1, 0.5)
    assert playground.is_painted("accent", -1, 0.5)

    panel.get_by_role("button", name="Play").click()
    expect(dual).to_have_text("0.25")
    expect(panel.get_by_text("Done:")).to_be_visible()
    expect(caption).to_contain_text("step 2 of 2")
    assert playground.is_painted("ink", 0, 0.5)
    playground.page.click("#panel-close")
    assert playground.evaluate("substitute.value") is None


def test_scrubbing_to_the_end_gives_the_fit_and_stays_there(playground):
    playground.load("moons")
    panel = playground.open_panel("solver")
    panel.get_by_role("slider").press("End")
    playground.wait_until("substitute.value?.surface")
    alpha = playground.evaluate("substitute.value.alpha")
    assert alpha == approx(playground.result["alpha"], abs=0.2)
    playground.set(show=["alpha"])
    playground.load("xor")
    expect(playground.page.locator("#plot-caption")).to_contain_text("step 2 of 2")


def test_with_no_hard_margin_the_dual_climbs_for_ever(playground):
    playground.load("overlapping")
    playground.set(C="inf", options={"solver.step": "last"})
    expect(playground.open_panel("solver").get_by_text("climb for ever")).to_be_visible()
