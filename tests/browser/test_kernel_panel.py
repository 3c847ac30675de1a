import pytest
from playwright.sync_api import expect


def open_xor(playground):
    playground.load("xor")
    panel = playground.open_panel("kernel")
    expect(panel.locator(".spectrum li")).to_have_text(["𝜆₁12", "𝜆₂8", "𝜆₃8", "𝜆₄8"])
    return panel


def test_cells_are_read_by_pointer_and_keyboard(playground):
    panel = open_xor(playground)
    canvas, reading = panel.locator("canvas"), panel.locator(".gram-reading")
    canvas.hover(position={"x": 40, "y": 40})
    # Class +1 comes first: points 2 and 3.
    expect(reading).to_have_text("𝐾(𝐱₂, 𝐱₂) = 9")
    assert playground.evaluate("highlight.value") == 1
    canvas.press("ArrowDown")
    expect(reading).to_have_text("𝐾(𝐱₃, 𝐱₂) = 1")
    canvas.press("Enter")
    assert playground.scene["options"]["kernel.point"] == 3


def test_a_hovered_point_shades_the_plot_until_the_panel_closes(playground):
    playground.set_points([[-2, 0], [2, 0]], [-1, 1], kernel={"type": "rbf", "gamma": 1})
    plain = playground.color_at(2.3, 0.3)
    panel = playground.open_panel("kernel")
    expect(panel.locator(".mercer")).to_be_visible()
    with playground.page.expect_response("**/similarity") as reply:
        playground.hover(2, 0)
    reply.value.finished()
    expect(panel.locator(".gram-reading")).to_contain_text("point 2")
    playground.wait_until(
        """(([x, y]) => document.querySelector("#plot canvas").getContext("2d")
             .getImageData(x, y, 1, 1).data[1] < 200)(frame.value.toPixel([2.3, 0.3]))"""
    )
    assert min(playground.color_at(-2.3, 0.3)) > 240
    playground.page.click("#panel-close")
    assert playground.color_at(2.3, 0.3) == plain


def test_a_sigmoid_kernel_fails(playground):
    playground.load("moons")
    verdict = playground.open_panel("kernel").locator(".mercer")
    expect(verdict).to_contain_text("Mercer’s condition holds")
    playground.page.click("[data-kernel=sigmoid]")
    expect(verdict).to_contain_text("Mercer’s condition fails")
    expect(playground.page.locator(".spectrum li").last).to_have_class("bad")


def test_many_points_are_sampled_unless_all_are_asked_for(playground):
    playground.set_points([[k % 25, k // 25] for k in range(500)], [1] * 250 + [-1] * 250)
    panel = playground.open_panel("kernel")
    expect(panel.locator(".gram-sample")).to_contain_text("400 of the 500")
    panel.get_by_role("button", name="Use all").click()
    expect(panel.locator(".spectrum li").last).to_contain_text("𝜆₅₀₀")


def test_the_rbf_kernel_built_from_the_linear_one_gives_the_same_fit(playground):
    playground.load("moons")
    before = playground.result["decision"]
    panel = playground.open_panel("kernel")
    expect(panel.locator(".mercer")).to_be_visible()
    panel.get_by_role("button", name="Build a kernel").click()
    panel.locator("[data-recipe=rbf]").click()
    expect(panel.locator(".builder-tree strong")).to_have_text(
        ["Normalize", "Exponential", "Scale"]
    )
    expect(panel.locator(".builder-formula mfrac")).to_be_visible()
    assert playground.result["model"]["kernel"]["type"] == "normalize"
    assert playground.result["decision"] == pytest.approx(before, abs=1e-6)


def test_the_builder_edits_any_part_and_refits(playground):
    playground.set(kernel={"type": "linear"}, options={"kernel.part": "build"})
    panel = playground.open_panel("kernel")
    panel.get_by_role("button", name="Sum").click()
    panel.locator("select").first.select_option("power")
    panel.get_by_role("textbox", name="Degree p").fill("3")
    panel.get_by_role("textbox", name="Degree p").press("Enter")
    cube = {"type": "power", "kernel": {"type": "linear"}, "degree": 3}
    assert playground.scene["kernel"] == {"type": "sum", "terms": [cube, {"type": "rbf"}]}
    expect(panel.locator(".builder-formula")).to_contain_text("3+exp")
    panel.get_by_role("button", name="Remove this term").click()
    assert playground.result["model"]["kernel"] == cube
