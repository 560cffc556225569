"""The choice of the order in which targets come up."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from annotator.gui.reading import Reading
from annotator.systems.learning import Order

_TITLES = {
    Order.READING: "Reading order",
    Order.DOUBT: "Least confident first",
    Order.DISAGREEMENT: "Systems disagree",
    Order.USEFULNESS: "Most useful to the learner",
}


class OrderChooser(QPushButton):
    def __init__(self, reading: Reading, menu: QMenu) -> None:
        super().__init__()
        self._reading, self._session = reading, reading.session
        self.setFlat(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMenu(menu)
        reading.moved.connect(self._name_order)
        self._name_order()

    def fill(self, menu: QMenu) -> None:
        for order, title in _TITLES.items():
            action = menu.addAction(title)
            action.setCheckable(True)
            action.setChecked(order == self._reading.order)
            action.setEnabled(self._session.showing or order == Order.READING)
            action.triggered.connect(lambda checked=False, order=order: self._choose(order))

    def choose_next(self) -> None:
        orders = list(Order)
        self._choose(orders[(orders.index(self._reading.order) + 1) % len(orders)])

    def _choose(self, order: Order) -> None:
        if self._session.showing:
            self._reading.review(order)
            self._name_order()
        elif order != Order.READING:
            self._session.said.emit("While you label blind, words come in reading order.")

    def _name_order(self) -> None:
        self.setText(_TITLES[self._reading.order])
