"""One request under way, whichever connection carries it."""

import logging

from explorer.hosts import exchange
from explorer.hosts.exchange import Reply
from explorer.work import AbandonedError, OverAllowanceError


class Answer:
    def __init__(self, request: exchange.Request) -> None:
        self._request = request
        self._state: str | None = None

    def work(self) -> str:
        """The reply. A fault costs one gesture, not the page."""
        try:
            return exchange.answer(self._request, self._changed)
        except (OverAllowanceError, AbandonedError):
            raise
        except Exception:
            logging.getLogger(__name__).exception("The %s board failed", self._request.board)
            return exchange.write(Reply(message="That went wrong here. Your work is kept."))

    def progress(self, words: str) -> str:
        return exchange.write(Reply(self._state, progress=words))

    def abandoned(self) -> str:
        """The page may keep the change, without its picture."""
        return exchange.write(Reply(self._state, abandoned=True))

    def _changed(self, state: str) -> None:
        self._state = state
