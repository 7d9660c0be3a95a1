"""What the widgets have in common."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

from hgtools.errors import InputError


class Bench(widgets.VBox):  # type: ignore[misc]
    """A widget. `error` is what went wrong with the last thing done in it, and `notice` what went right."""

    def __init__(self, actions: Mapping[str, Any]) -> None:
        """`actions` gives the method behind each control."""
        super().__init__()
        self.add_class("hg-widget")
        self._actions = actions
        self.error = self.notice = ""
        self.is_acting = False

    def act(self, action: str, *arguments: Any) -> None:
        """Do what a control does. An error is shown in the widget, since a notebook hides those of callbacks."""
        self.error = self.notice = ""
        self.is_acting = True
        try:
            self._actions[action](*arguments)
        except InputError as error:
            self.error = str(error)
        except KeyboardInterrupt:
            self.error = "Interrupted."
        except Exception as error:
            self.error = f"hgtools itself failed ({type(error).__name__}: {error}). Please report it."
        self.is_acting = False
        self.refresh()

    def _changed(self) -> None:
        """Show a change that was made from Python. `act` shows its own."""
        if not self.is_acting:
            self.refresh()

    def refresh(self) -> None:
        """Show the widget's state."""
        raise NotImplementedError

    def __repr__(self) -> str:
        # ipywidgets would store every child's contents in the notebook.
        return f"<{type(self).__name__}: run this cell in JupyterLab to use it>"
