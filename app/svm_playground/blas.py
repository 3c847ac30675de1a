"""numpy and scipy each bring a pool of BLAS threads, and on small matrices the two fight."""

from functools import cached_property
from threading import Lock

import scipy.linalg  # noqa: F401 - only libraries that are already loaded can be limited
from threadpoolctl import LibController, ThreadpoolController


class _OneBlasThread:
    """Limits BLAS to one thread while anyone is inside, then gives the user's setting back."""

    def __init__(self) -> None:
        self._lock, self._users = Lock(), 0
        self._settings: list[int] = []

    @cached_property
    def _libraries(self) -> list[LibController]:
        return list(ThreadpoolController().select(user_api="blas").lib_controllers)

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._settings = [library.num_threads for library in self._libraries]
                for library in self._libraries:
                    library.set_num_threads(1)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                for library, threads in zip(self._libraries, self._settings, strict=True):
                    library.set_num_threads(threads)


one_blas_thread = _OneBlasThread()
