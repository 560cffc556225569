"""Colours that suit the palette, light or dark, and the size of text."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

_Role = QPalette.ColorRole


class Colours(NamedTuple):
    page: QColor
    text: QColor
    muted: QColor
    faint: QColor
    accent: QColor
    accepted: QColor
    corrected: QColor
    flagged: QColor
    doubtful: QColor

    @property
    def bulk(self) -> QColor:
        return _mix(self.accepted, self.muted, 0.6)

    def of_sense(self, place: int) -> QColor:
        """Hues far apart, for a word's senses in the lexicon's order."""
        dark = self.page.lightness() < 128
        return QColor.fromHsvF((0.59 + 0.382 * place) % 1, 0.5 if dark else 0.68, 0.95 if dark else 0.74)

    def tint(self, colour: QColor, share: float = 0.14) -> QColor:
        return _mix(self.page, colour, share)


def colours() -> Colours:
    return _colours(QApplication.palette().cacheKey())


@cache
def _colours(palette_key: int) -> Colours:
    page, text = (QColor(QApplication.palette().color(role).name()) for role in (_Role.Base, _Role.Text))
    dark = ["#7db4ff", "#63cf8e", "#c7a2ff", "#ff8f85", "#f0b357"]
    light = ["#1f5fb4", "#1a7a43", "#7440c4", "#bb2d22", "#a85d00"]
    hues = map(QColor, dark if page.lightness() < 128 else light)
    return Colours(page, text, _mix(page, text, 0.66), _mix(page, text, 0.16), *hues)


def _mix(first: QColor, second: QColor, share: float) -> QColor:
    return _mixed(first.rgb(), second.rgb(), share)


@cache
def _mixed(first: int, second: int, share: float) -> QColor:
    channels = [(c.redF(), c.greenF(), c.blueF()) for c in map(QColor.fromRgb, (first, second))]
    return QColor.fromRgbF(*(a + (b - a) * share for a, b in zip(*channels, strict=True)))


def scaled(font: QFont, factor: float, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * factor)
    font.setBold(bold)
    return font


def apply_theme(name: str) -> None:
    """light, dark, or anything else for the system's."""
    schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    QApplication.setPalette(QPalette())
    QGuiApplication.styleHints().setColorScheme(schemes.get(name, Qt.ColorScheme.Unknown))
    is_dark = QApplication.palette().color(_Role.Base).lightness() < 128
    if name in schemes and is_dark != (name == "dark"):  # the platform has no such scheme of its own
        palette = QPalette(QColor("#efefef" if is_dark else "#33363b"))
        palette.setColor(_Role.Base, QColor("#ffffff" if is_dark else "#1f2125"))
        palette.setColor(_Role.AlternateBase, QColor("#f5f5f5" if is_dark else "#282b30"))
        palette.setColor(_Role.PlaceholderText, QColor("#8a8f98"))
        palette.setColor(_Role.Highlight, QColor("#2f6fc2"))
        palette.setColor(_Role.HighlightedText, QColor("#ffffff"))
        QApplication.setPalette(palette)
        if not is_dark:  # or menus and unticked boxes would merge with what is behind them
            for widgets, colour in [("QMenu", "#33363b"), ("QCheckBox", "#666b75")]:
                palette.setColor(_Role.Base, QColor(colour))
                QApplication.setPalette(palette, widgets)  # type: ignore[arg-type]  # the stub says bytes
