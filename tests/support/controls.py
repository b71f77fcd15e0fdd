"""Finds a page's controls without being told of them, and works each as a user would."""

import re
from functools import partial
from typing import NamedTuple

from playwright.sync_api import expect

# Those of the side column, and those of the board.
WIDGETS = {
    "list": "[role=combobox]",
    "switch": "input[type=checkbox]",
    "box": "input[type=text]:not([role]), input[type=number]",
    "segment": "[data-testid=stButtonGroup] button",
    "button": "[data-testid=stButton] button",
}
PARTS = {
    "handle": "[data-handle]",
    "surface": "[data-surface]",
    "press": "[data-press]",
    "tool": "[data-do]",
    "speed": "select",
    "scrubber": "input[type=range]",
}
NAMES = """elements => elements.map((element) => {
    const { handle, surface, press } = element.dataset;
    const shown = element.checkVisibility() || element.matches(".menu :not([hidden])");
    const usable = shown && !element.disabled && !element.closest("[inert]");
    const label = element.ariaLabel ?? element.labels?.[0]?.innerText;
    return usable ? (handle ?? surface ?? press ?? label ?? element.textContent) : null;
})"""
SPILLS = """root => {
    const box = (element) => element.getBoundingClientRect();
    const screen = { left: 0, right: innerWidth, top: -Infinity, bottom: Infinity };
    const outside = (inner, outer, slack = 2) =>
        inner.left < outer.left - slack || inner.right > outer.right + slack ||
        inner.top < outer.top - 2 * slack || inner.bottom > outer.bottom + 2 * slack;
    const words = (element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return range.getBoundingClientRect();
    };
    const shown = (parent, selector) => [...parent.querySelectorAll(selector)].filter(
        (element) => element.textContent && element.checkVisibility({ visibilityProperty: true }));
    const boxed = "button, summary, .menu, .message, [data-testid=stAlert]";
    return [
        ...[...shown(root, boxed), ...shown(document, `.st-key-controls :is(${boxed})`)].filter(
            (element) => outside(words(element), box(element)) || outside(box(element), screen)),
        ...shown(root, ".picture text").filter((text) => {
            const frame = text.closest("[data-press]")?.querySelector(".halo");
            return outside(box(text), box(frame ?? root.querySelector(".picture")));
        }),
        ...shown(root, ".words, .commentary").filter((p) => p.scrollHeight > p.clientHeight + 3),
    ].map((element) => element.textContent);
}"""
CENTRE = "control => control.scrollIntoView({ block: 'center' })"
GOOD_NEWS = re.compile(r"^(Saved |Link copied|$)")
NO_FIT = re.compile(r"No fit is shown|does not suit|least squares instead|^no fit$")
# Far enough to pass any snapping.
STROKES = [(44, -36), (-44, 36), (-60, -44)]


class Control(NamedTuple):
    kind: str
    name: str


class Crawler:
    """Works each control once, and any that it brings up, and then undoes what it did."""

    def __init__(self, board, by_touch):
        self.board, self.page, self.by_touch = board, board.page, by_touch
        self.worked, self.faults, self.downloads = [], [], []
        self._met = set()
        self.page.on("download", lambda download: self.downloads.append(download))

    def crawl(self):
        self.board.rest()
        self._open_sections()
        fresh = [control for control in self._controls() if control not in self._met]
        self._met.update(fresh)
        for control in fresh:
            start = self.board.link
            # An earlier control may have closed what held this one.
            if control in self._controls():
                getattr(self, f"_work_{control.kind}")(control)
            self._return_to(start)

    def _all(self, kind):
        if kind in WIDGETS:
            return self.page.locator(".st-key-controls").locator(WIDGETS[kind])
        return self.board.root.locator(PARTS[kind])

    def _controls(self):
        views = self.page.get_by_role("radiogroup", name="View").get_by_role("radio")
        elsewhere = {Control("segment", name) for name in views.all_text_contents()}
        found = [
            Control(kind, name)
            for kind in (*PARTS, *WIDGETS)
            for name in dict.fromkeys(self._all(kind).evaluate_all(NAMES))
            if name
        ]
        return [control for control in found if control not in elsewhere]

    def _find(self, control):
        everything = self._all(control.kind)
        return everything.nth(everything.evaluate_all(NAMES).index(control.name))

    def _open_sections(self):
        closed = self.page.locator("[data-testid=stExpander] details:not([open]) > summary")
        while count := closed.count():
            closed.first.click()
            expect(closed).to_have_count(count - 1)
            self.page.wait_for_timeout(600)
            self.board.rest()

    def _seen(self):
        """Everything that a control could change."""
        return (
            self.page.evaluate(
                "[location.href, document.body.innerText, !document.fullscreenElement]"
            ),
            self.board.root.evaluate(
                """root => [root.querySelector(".bar").innerHTML, root.querySelector("dialog").open,
                    root.querySelector(".message").textContent]"""
            ),
            len(self.downloads),
        )

    def _try(self, name, action, changes=None):
        """`changes` gives what must change: by default, the link."""
        changes = changes or (lambda: self.board.link)
        before = changes()
        action()
        for _ in range(300):
            if changes() != before:
                break
            self.page.wait_for_timeout(50)
        else:
            self.faults.append(f"{name} changed nothing")
        self._check(name)

    def _check(self, name):
        board = self.board
        board.rest()
        self.worked.append(name)
        errors = self.page.locator("[data-testid=stAlertContentError], [data-testid=stException]")
        said = board.message.text_content()
        faults = [
            *errors.all_inner_texts(),
            *([] if GOOD_NEWS.match(said) else [said]),
            *(
                text
                for text in board.root.locator(".caption, tspan").all_text_contents()
                if NO_FIT.search(text)
            ),
            *(f"spills: {text}" for text in board.root.evaluate(SPILLS)),
        ]
        self.faults += [f"{name}, at {board.link}: {fault}" for fault in faults]
        board.message.dispatch_event("click")
        if board.link.get("overlay") == "lessons":
            expect(self.page.get_by_role("dialog")).to_be_visible()
        for dialog in (self.page.get_by_role("dialog"), board.root.locator("dialog[open]")):
            if dialog.count():
                expect(dialog).not_to_contain_text("Fetching")
                board.rest()
                dialog.get_by_role("button", name="Close").click()
                expect(dialog).to_have_count(0)
                self.page.wait_for_timeout(300)
        self.crawl()

    def _return_to(self, link):
        for _ in range(40):
            if self.board.link == link:
                return self.board.rest()
            if self.board.link.get("overlay") == "lessons":
                # Its dialog keeps the keys.
                self.board.root.locator("[data-do=undo]").dispatch_event("click")
            else:
                self.page.keyboard.press("Control+z")
            self.board.settle()
        return self.faults.append(f"Ctrl+Z did not lead back to {link}")

    def _click(self, element, **options):
        (element.tap if self.by_touch else element.click)(**options)

    def _work_list(self, control):
        options = self.page.get_by_role("listbox").get_by_role("option")

        def open_list():
            # Scrolling closes a list, so it must have ended.
            self._find(control).scroll_into_view_if_needed()
            for _ in range(5):
                self.page.wait_for_timeout(100)
                self._click(self._find(control))
                self.page.wait_for_timeout(100)
                if options.count():
                    return
            expect(options.first).to_be_visible()

        def choose(name):
            open_list()
            self._click(options.get_by_text(name, exact=True))

        opening = self._find(control).input_value()
        open_list()
        first, *others = options.all_inner_texts()
        self.page.keyboard.press("Escape")
        # A list of presets begins with the picture on show, so that one goes last.
        for name in [*others, first]:
            if name != opening:
                self._try(f"{control.name}: {name}", partial(choose, name))

    def _work_switch(self, control):
        label = self._find(control).locator("xpath=ancestor::label")
        self._try(control.name, lambda: self._click(label))

    def _work_box(self, control):
        def changed(found):
            return str(int(found[0]) + 1 if found[0].isdigit() else float(found[0]) / 2)

        box = self._find(control)
        example = re.search(r"such as (\w+)", control.name)
        text = (
            example[1] if example else re.sub(r"[\d.]+", changed, box.input_value() or "0", count=1)
        )
        box.fill(text)
        self._try(f"{control.name}: {text}", lambda: box.press("Enter"))

    def _work_button(self, control):
        self._try(control.name, lambda: self._click(self._find(control)), self._seen)

    _work_segment = _work_button

    def _work_tool(self, control):
        if control.name in ("Undo", "Redo", "Reset") and self.board.link.keys() <= {"v", "board"}:
            return self._met.discard(control)
        if self._find(control).evaluate("tool => !tool.checkVisibility()"):
            self._click(self.board.root.get_by_text("Share", exact=True))
            self.faults += [f"Share spills: {text}" for text in self.board.root.evaluate(SPILLS)]
        start = self.board.link
        self._work_button(control)
        if control.name == "Undo":
            self.board.press("Redo")
            assert self.board.link == start
        if self.board.root.get_by_role("button", name="Pause").count():
            self.board.root.get_by_label("Step", exact=True).press("End")
        return None

    def _work_press(self, control):
        button = self._find(control)
        button.evaluate(CENTRE)
        if button.evaluate("b => b.matches('[aria-current=true], [aria-disabled=true]')"):
            self._met.discard(control)
        else:
            # Where two edges cross, a click takes the upper one.
            self._try(control.name, lambda: self._click(button, force=True))

    def _work_handle(self, control):
        element = self._find(control)
        element.evaluate(CENTRE)
        box, start = element.bounding_box(), self.board.link
        across, down = (0.5, 0.5) if control.kind == "handle" else (0.3, 0.45)
        x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
        stroke = self.board.touch if self.by_touch else self.board.stroke
        for dx, dy in [*STROKES, (0, 0)]:
            if self.board.link == start:
                level = control.kind == "surface" and self.by_touch
                stroke(
                    (x, y), *[(x + dx * k / 4, y + dy * k / 4 * (not level)) for k in range(1, 5)]
                )
        if self.board.link == start:
            self.faults.append(f"{control.name} changed nothing")
        self._check(control.name)

    _work_surface = _work_handle

    def _work_speed(self, control):
        speed = self._find(control)
        for index in reversed(range(speed.locator("option").count())):
            self._try(control.name, lambda i=index: speed.select_option(index=i), speed.input_value)

    def _work_scrubber(self, control):
        counter = self.board.root.locator("output")
        for key in ("Home", "End"):
            self._try(control.name, lambda k=key: self._find(control).press(k), counter.inner_text)
