import os
import signal
import threading
import time


def late(number, frame):
    raise TimeoutError(signal.Signals(number).name)


signal.signal(signal.SIGALRM, late)
for waiting in (lambda: time.sleep(30), threading.Event().wait, signal.pause):
    signal.setitimer(signal.ITIMER_REAL, 0.01)
    try:
        waiting()
    except TimeoutError as error:
        print(error)
print(signal.alarm(50), signal.alarm(0), signal.alarm(0))
signal.signal(signal.SIGTERM, lambda number, frame: print("terminated", number))
os.kill(os.getpid(), signal.SIGTERM)
print("end")
