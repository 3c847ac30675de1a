"""numpy and scipy each bring a pool of BLAS threads, and on small matrices the two fight."""

from contextlib import ExitStack
from functools import cached_property
from threading import Lock

import scipy.linalg  # noqa: F401 - only libraries that are already loaded can be limited
from threadpoolctl import ThreadpoolController


class _OneBlasThread:
    """Limits BLAS to one thread while anyone is inside, then gives the user's setting back."""

    def __init__(self) -> None:
        self._lock, self._users, self._limit = Lock(), 0, ExitStack()

    @cached_property
    def _blas(self) -> ThreadpoolController:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit.enter_context(self._blas.limit(limits=1))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.close()


one_blas_thread = _OneBlasThread()
