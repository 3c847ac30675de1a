from playwright.sync_api import expect


def slot(panel, name):
    return panel.locator(f"[data-slot={name}]:visible")


def test_the_primal_meets_the_dual_and_each_condition_holds(playground):
    points, labels = [[0, 0], [1, 0], [3, 0], [4, 0], [4.5, 0]], [-1, -1, 1, 1, -1]
    playground.set_points(points, labels, kernel={"type": "linear"}, C=1)
    panel = playground.open_panel("dual")
    for name, text in {"primal": "3.222", "dual": "3.222", "penalty": "3", "slacks": "3"}.items():
        expect(slot(panel, name)).to_have_text(text)

    panel.get_by_role("button", name="KKT").click()
    for group in ("zero", "free", "bound"):
        expect(slot(panel, f"{group}_check")).to_have_text("✓")
    expect(slot(panel, "b")).to_have_text("−1.667")
    expect(slot(panel, "averaged")).to_have_text("−2.083")
    playground.hover(4.5, 0)
    expect(slot(panel, "slack")).to_have_text("2.333")


def test_the_matrices_of_the_twenty_points(playground):
    playground.load("moons")
    panel = playground.open_panel("dual")
    panel.get_by_role("button", name="Matrices").click()
    panel.get_by_role("button", name="Load the twenty-point example").click()
    expect(panel.locator(".dual-matrix td")).to_have_count(400)
    for place, value in ((0, "−1"), (2, "0"), (3, "10")):
        expect(panel.locator("tfoot tr").nth(place).locator("td")).to_have_text([value] * 20)
    panel.locator("thead [data-point='2']").hover()
    assert playground.evaluate("highlight.value") == 2


def test_xor_by_hand_follows_a_drag(playground):
    playground.load("moons")
    panel = playground.open_panel("dual")
    panel.get_by_role("button", name="By hand").click()
    panel.get_by_role("button", name="Load the four XOR points").click()
    last = panel.locator(".dual-worked .equation").last
    expect(last).to_have_text("g(𝐱)=−x1x2")
    expect(panel.locator(".dual-worked mfrac", has_text="18")).to_have_count(4)
    playground.settle()
    playground.drag((1, 1), (1.23, 0.71))
    expect(last).to_contain_text("≈")
    expect(panel.locator(".dual-worked .highlighted").first).to_have_text("𝐱4")
