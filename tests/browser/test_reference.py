from playwright.sync_api import expect


def test_the_export_menu_leads_to_the_api_reference_whose_example_runs(playground, server):
    page = playground.page
    page.click("[popovertarget=export-menu]")
    address = page.get_by_role("link", name="API reference").get_attribute("href")
    page.goto(server.url + address)
    page.click("[data-path='/api/v1/fit']")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table .response")).to_contain_text('"optimal"')
