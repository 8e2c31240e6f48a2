"""The help: a first page for a newcomer, and then the bindings by topic."""

from imgui_bundle import ImVec2, imgui

from ..ui.menus import large_modal
from ..ui.style import TEXT
from ..ui.widgets import Widgets
from .menu_view import MenuView

FIRST_PAGE = "First steps"
_TOPICS, _PAGE, _KEYS = 150, 600, 132  # the widths of the list of topics, a page, and its keys
_HEIGHT = 440
_WELCOME = (
    "Pick a tool at the bottom left, and use it in the scene. Point at any button to see what "
    "it does. The menus at the top left hold everything that a key does."
)


class HelpView(MenuView):
    topic = FIRST_PAGE

    def on_show_view(self) -> None:
        super().on_show_view()
        self.topic = FIRST_PAGE

    def draw_interface(self, ui: Widgets) -> None:
        bindings = ui.session.bindings
        pages = {FIRST_PAGE: bindings.first_steps(), **bindings.rows()}
        height = min(_HEIGHT, ui.size[1] - 120)
        with large_modal(ui, "Controls"):
            imgui.begin_child("topics", ImVec2(_TOPICS, height))
            imgui.push_style_var(imgui.StyleVar_.button_text_align, ImVec2(0, 0.5))
            for topic in pages:
                if ui.button(f"topic {topic.lower()}", topic, on=topic == self.topic, width=-1):
                    self.topic = topic
            imgui.pop_style_var()
            imgui.end_child()
            imgui.same_line(0, 24)
            imgui.begin_child(f"page {self.topic}", ImVec2(_PAGE, height))
            if self.topic == FIRST_PAGE:
                _welcome(ui)
            _rows(ui, pages.get(self.topic, {}))
            imgui.end_child()


def _welcome(ui: Widgets) -> None:
    with ui.font(TEXT):
        ui.text(_WELCOME, wrap=_PAGE - 16)
        imgui.spacing()
        for name, label in (("missions", "Play the missions"), ("levels", "See all levels")):
            ui.bound(name, label, on=name == "missions")
            imgui.same_line()
        imgui.new_line()
    imgui.spacing()


def _rows(ui: Widgets, rows: dict[str, list[str]]) -> None:
    widths = (sum(imgui.calc_text_size(cap).x + 16 for cap in caps) for caps in rows.values())
    keys = max(_KEYS, max(widths, default=0) + 8)
    imgui.dummy(ImVec2(0, 0))  # a keycap reaches above its line
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 8))
    for about, caps in rows.items():
        for cap in caps:
            ui.keycap(cap)
            imgui.same_line()
        imgui.same_line(keys)
        ui.text(about, wrap=_PAGE - keys - 16)
    imgui.pop_style_var()
