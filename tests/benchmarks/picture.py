"""Qt's time to scale an RGB32 picture smoothly from 2560x1440 to 1920x1080.

In a process of its own, because ours has turned off the threads that Qt would draw it with.
"""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random

from PySide6.QtGui import QGuiApplication, QImage, QPainter

from tests.benchmarks.timing import timed


@cache
def _pictures():
    os.environ.pop("QT_NO_GUI_THREADPOOL", None)
    application = QGuiApplication(["baseline", "-platform", "offscreen"])
    noise = Random(1).randbytes(2560 * 1440 * 3)
    source = QImage(noise, 2560, 1440, QImage.Format.Format_RGB888).convertToFormat(
        QImage.Format.Format_RGB32
    )
    return application, source, QImage(1920, 1080, QImage.Format.Format_RGB32)


def _draw():
    _, source, screen = _pictures()
    with QPainter(screen) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(screen.rect(), source)


def _timed_drawing():
    _draw()  # Our turn has pushed the pictures out of the processor's cache.
    return timed(_draw)


def drawings():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        while True:
            yield process.submit(_timed_drawing).result()
