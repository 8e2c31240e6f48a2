"""The base class of the full screens that lie over the scene, such as the help."""

from ..controls.gestures import Button
from .sandbox_view import SandboxView


class MenuView(SandboxView):
    """Override `draw_interface` to draw the menu in place of the sandbox's panels.

    The scene shows behind it, and the keys still work. A click beside the menu closes it.
    """

    def __init__(self, sandbox: SandboxView) -> None:
        super().__init__(sandbox.session, sandbox.interface)
        self.sandbox = sandbox

    def open(self) -> None:
        self.window.show_view(self)

    def close(self) -> None:
        self.window.show_view(self.sandbox)

    def on_show_view(self) -> None:
        super().on_show_view()
        self.session.menu = self

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self.session.menu = None

    def settle_view(self) -> None:
        """The sandbox's cards are not showing."""

    def press_scene(self, at: tuple[float, float], button: Button) -> None:
        self.close()
