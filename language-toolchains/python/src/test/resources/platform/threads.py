import asyncio
import contextvars
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from multiprocessing.pool import ThreadPool

jobs, done = queue.Queue(maxsize=2), []


def work():
    while True:
        done.append(jobs.get() * 2)
        jobs.task_done()


for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
for n in range(10):
    jobs.put(n)
jobs.join()
print(sorted(done))

mine, variable, barrier = threading.local(), contextvars.ContextVar("v"), threading.Barrier(4)


def remember(n):
    mine.n = n
    variable.set(n)
    try:
        raise ValueError(n)
    except ValueError as error:
        barrier.wait()
        return mine.n, variable.get(), error.args[0], threading.current_thread().name[:1]


with ThreadPoolExecutor(4, "pool") as pool:
    print(list(pool.map(remember, range(4))))
    print(repr(pool.submit(divmod, 1, 0).exception()))
    slow = pool.submit(time.sleep, 0.2)
    print(len(wait([slow], timeout=0.01).not_done))

flag = []
spinner = threading.Thread(target=lambda: any(flag for _ in iter(int, 1)))
spinner.start()
spinner.join(0.01)
print("spinning", spinner.is_alive())
flag.append(1)
spinner.join()

event = threading.Event()
threading.Timer(0.01, event.set).start()
print(
    event.wait(30), threading.Lock().acquire(timeout=0), threading.Semaphore(0).acquire(True, 0.01)
)


def dive(depth):
    return sorted([depth + 1], key=dive)


def overflow():
    try:
        dive(0)
    except RecursionError:
        print("too deep")


diver = threading.Thread(target=overflow)
diver.start()
diver.join()

with ThreadPool(2) as pool:
    print(pool.map(abs, [-1, -2, 3]))


async def main():
    meeting = threading.Barrier(2)
    print(sorted(await asyncio.gather(*(asyncio.to_thread(meeting.wait) for _ in range(2)))))


asyncio.run(main())
threading.Thread(target=lambda: (time.sleep(0.01), print("after the main thread"))).start()
print("end")
