"""`wildrock demo`, looked at in a real browser."""

import os
import time

from playwright.sync_api import expect

from tests.e2e.harness.browser import INSPECTOR, Demo, ask, browser_page
from tests.e2e.harness.child import PATIENCE
from tests.e2e.harness.network import Machine

TOKEN = "correct-horse-battery"
HOSTILE = "<img src=x onerror=alert(1)>"
WITCH = "crowd.kinds.find((kind) => kind.id === 'minecraft:witch').rows[0]"
LAND_IN_THE_MIDDLE = """() => {
    const pen = document.querySelector('#land').getContext('2d');
    return pen.getImageData(innerWidth / 2, innerHeight / 2, 1, 1).data[3] > 0;
}"""


def pass_the_gate(page):
    """The demo has no token, so the browser stands in for the guard."""

    def guard(route):
        if route.request.headers.get("authorization") == f"Bearer {TOKEN}":
            route.continue_()
        else:
            route.fulfill(status=401)

    page.route("**/api/**", guard)
    page.goto(INSPECTOR)
    for token, complaint_shown in (("mistyped", False), (f" {TOKEN} ", True)):
        page.locator("#gate").wait_for()
        assert page.locator("#refused").is_visible() == complaint_shown
        page.keyboard.type(f"{token}\n")
    page.locator("#status.live").wait_for()
    page.unroute_all(behavior="wait")


def follow_by_keyboard_while_one_kind_is_shown(page, demo):
    sheep, follow = page.get_by_role("button", name="Sheep"), page.locator("#follow")
    sheep.click(modifiers=["Shift"])
    demo.command("summon creeper -20 120 44", expect="Summoned")
    newcomer = page.get_by_role("button", name="Creeper")
    newcomer.wait_for()
    expect(newcomer).to_have_attribute("aria-pressed", "false")

    page.keyboard.press("N")
    page.locator("#name", has_text="Sheep").wait_for()
    expect(page.locator(".row", has_text="Herd")).to_contain_text("heeds")
    expect(follow).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("ArrowLeft")  # The legend still has the focus.
    expect(follow).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()

    sheep.click(modifiers=["Shift"])
    assert ask(page, "crowd.kinds.every((kind) => kind.shown)")


def test_a_visitor_pans_zooms_and_clicks_a_mob_with_a_hostile_name(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with Machine() as machine, Demo(machine, cwd=tmp_path, env=environment) as demo:
        with browser_page(machine, 1000, 640) as page:
            demo.wait_until_started().wait_for_log(f"Open {INSPECTOR}")
            demo.command("tick freeze", expect="frozen")
            # Clear of where the pigs are scattered, or the click might fall on one.
            demo.command(f'summon witch "{HOSTILE}" -20 120 48', expect="(?i)summoned")
            pass_the_gate(page)
            for kind in ("Sheep", "Wolf", "Parrot", "Villager", "Witch"):
                page.get_by_role("button", name=kind).wait_for()
            page.wait_for_function(LAND_IN_THE_MIDDLE)

            x, zoom = ask(page, "[camera.x, camera.zoom]")
            page.mouse.move(500, 400)
            page.mouse.down()
            page.mouse.move(620, 300)
            page.mouse.up()
            assert ask(page, "camera.x") == x - 120 / zoom
            page.mouse.wheel(0, -200)
            deadline = time.monotonic() + PATIENCE
            while ask(page, "camera.zoom") == zoom and time.monotonic() < deadline:
                page.wait_for_timeout(20)
            assert ask(page, "camera.zoom") > zoom

            spot = f"[camera.screenX(crowd.x[{WITCH}]), camera.screenY(crowd.z[{WITCH}])]"
            page.mouse.click(*ask(page, spot))
            page.locator(".goal").first.wait_for()
            expect(page.locator("#name")).to_have_text(HOSTILE)
            assert page.locator("#panel img").count() == 0

            page.get_by_role("button", name="Witch").click()
            assert ask(page, "crowd.nearest(-19.5, 48.5, 0.01)") == -1
            follow_by_keyboard_while_one_kind_is_shown(page, demo)
        demo.command("tps", expect="^Costliest: ")
        demo.write("stop")
        assert demo.wait_for_exit() == 0
    assert demo.errors == []
    assert list(tmp_path.iterdir()) == []
