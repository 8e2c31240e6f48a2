"""A form for any typed model, with a row for each of its keys."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from imgui_bundle import imgui

from ....levels import LevelError
from ....levels.document import REMOVE, Edits
from ....levels.document.values import value_at
from ....levels.errors import KeyPath
from ....levels.model.keys import KeyModel
from ..ui import forms
from ..ui.widgets import Widgets, shortened
from .fields import KeyField, fields_of
from .plan import Plan

_INDENT = 108
_MAX_NAMES = 200  # that a list offers


class ModelForm:
    """Shows the keys that are required or given, and the others on request."""

    def __init__(self) -> None:
        self._unfolded: KeyPath | None = None
        self._refused: dict[str, Edits] = {}
        """By field: edits that may be right together with another, as a width is with a height."""

    def draw(self, ui: Widgets, model: type[KeyModel], path: KeyPath) -> None:
        """The form of a launcher, a goal or a part, with a button that shows all its keys."""
        is_whole = self._unfolded == path
        self.rows(ui, model, path, None if is_whole else ())
        words = "Fewer settings" if is_whole else "More settings"
        if ui.button("more settings", words, width=forms.equal_width(1)):
            self._unfolded = None if is_whole else path

    def rows(
        self, ui: Widgets, model: type[KeyModel], path: KeyPath, wanted: Collection[str] | None
    ) -> None:
        """Rows for the keys `wanted` and those that must be shown; with None, for all."""
        plan, mode = Plan.of(ui.session.scene), ui.session.scene.sim.level.mode
        data = plan.keys.get(*path)
        is_short = bool(data and model.shorthand and not isinstance(data, dict))
        keys = {model.shorthand: data} if is_short else data

        for field in fields_of(model):
            value = value_at(keys, (field.key,))
            is_shown = wanted is None or field.key in wanted or (not wanted and field.required)
            if field.mode not in (None, mode) or not (is_shown or (not wanted and value)):
                continue

            def enter(new: Any, key: str = field.key) -> str | None:
                rivals = [
                    x for pair in model.exclusive if len(pair) == 2 and key in pair for x in pair
                ]
                changes = dict.fromkeys(rivals if new is not REMOVE else (), REMOVE) | {key: new}
                edits = {(*path, name): x for name, x in changes.items()}
                if is_short:
                    edits = {path: {k: x for k, x in (keys | changes).items() if x is not REMOVE}}
                return self._attempt(ui, _name(*path, key), edits)

            if field.model:
                self._nested(ui, field, (*path, field.key), None if wanted is None else ())
            else:
                draw_row(ui, _name(*path, field.key), field, value, enter)

    def _nested(self, ui: Widgets, field: KeyField, path: KeyPath, wanted: Any) -> None:
        plan = Plan.of(ui.session.scene)
        imgui.align_text_to_frame_padding()
        ui.text(field.label)
        ui.describe(_name(*path), field.description)
        if not field.required and plan.keys.get(*path):
            imgui.same_line()
            if ui.button(_name(*path, "remove"), "×", f"Remove the {field.key}"):
                self._attempt(ui, _name(*path), {path: REMOVE})
        imgui.indent(10)
        self.rows(ui, field.model or KeyModel, path, wanted)
        imgui.unindent(10)

    def _attempt(self, ui: Widgets, name: str, edits: Edits) -> str | None:
        plan = Plan.of(ui.session.scene)
        siblings = {k for k in ui.field_errors if k.rpartition(".")[0] == name.rpartition(".")[0]}
        others = {k: x for k, x in self._refused.items() if k != name and k in siblings}
        if not (problem := plan.attempt(edits)):
            return None
        together = {path: x for each in (*others.values(), edits) for path, x in each.items()}
        if others and not plan.attempt(together):
            for other in others:
                del ui.field_errors[other]
                ui.drafts.pop(other, None)
            return None
        self._refused[name] = edits
        return problem


def draw_row(
    ui: Widgets, name: str, field: KeyField, value: Any, enter: Callable[[Any], str | None]
) -> None:
    """One key. `enter` gets its new value, and says what is wrong with it, if anything is."""
    si = ui.session.scene.sim.level.si
    tip = field.tooltip(si)
    imgui.align_text_to_frame_padding()
    imgui.text_disabled(field.label)
    imgui.same_line(_INDENT + imgui.get_style().window_padding.x)  # nested keys line up too
    width = forms.equal_width(1)

    def choose(new: Any) -> None:
        ui.field_errors.pop(name, None)
        if problem := enter(new):
            ui.field_errors[name] = problem

    def typed(text: str) -> str | None:
        try:
            return enter(field.typed(text))
        except LevelError as error:
            return error.mistakes[0].message

    if field.is_flag:
        is_on = str(field.default if value is None else value).lower() in ("true", "yes", "on", "1")
        if imgui.checkbox(f"###{name}", is_on)[0]:
            choose(not is_on)
        ui.describe(name, tip)
    elif field.is_body or field.choices:
        names = field.choices or Plan.of(ui.session.scene).names[:_MAX_NAMES]
        usual = field.default if isinstance(field.default, str) else ""
        options = ({} if field.required or usual else {REMOVE: "(none)"}) | {x: x for x in names}
        if (chosen := menu(ui, name, value or usual, options, tip, width)) is not None:
            choose(chosen)
    else:
        forms.entry(ui, name, field.shown(value, si), tip, width, typed)
    forms.field_errors(ui, name)


def menu(
    ui: Widgets, name: str, shown: str, options: dict[Any, str], tip: str, width: float
) -> Any:
    """A list that drops down. Gives the option that was chosen, or None."""
    chosen = None
    imgui.set_next_item_width(width)
    if imgui.begin_combo(f"###{name}", shown.replace("##", "# #")):
        for place, (option, words) in enumerate(options.items()):
            if imgui.selectable(f"{shortened(words, 60).replace('##', '# #')}###{place}", False)[0]:
                chosen = option
            ui.describe(f"{name} {words}")
        imgui.end_combo()
    else:
        ui.describe(name, tip)
    return chosen


def _name(*path: str | int) -> str:
    """The name of a key's control, such as `goals.0.hit.target`."""
    return ".".join(map(str, path))
