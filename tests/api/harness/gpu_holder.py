"""A stand-in for a training job. It locks a file for each visible GPU, and writes what it does in `journal`.

usage: gpu_holder.py NAME exit|ignore

The locks are shared with a child in its group and one in a session of its own, so they are free only once all
three are gone. It ends when the file NAME.finish appears, and with `exit`, on SIGTERM.
"""

import fcntl
import os
import signal
import sys
import time

LONGEST_LIFE_SECONDS = 120


def record(name, event):
    with open("journal", "a") as journal:
        journal.write(f"{name} {event}\n")


def hold(name, gpu):
    lock = os.open(f"{gpu}.lock", os.O_CREAT | os.O_WRONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        record(name, f"collides on {gpu}")


def main(name, on_sigterm):
    gpus = os.environ["CUDA_VISIBLE_DEVICES"]
    for gpu in gpus.split(","):
        hold(name, gpu)
    signal.signal(signal.SIGTERM, signal.SIG_DFL if on_sigterm == "exit" else signal.SIG_IGN)

    def on_warning(*_):
        record(name, "warned")
        if on_sigterm == "exit":
            sys.exit(0)

    is_leader = os.fork() != 0
    if is_leader:
        signal.signal(signal.SIGTERM, on_warning)
        record(name, f"holds {gpus}")
        os.write(1, f"holding, as a child of {os.getppid()}\n".encode())
    elif os.fork() == 0:
        os.setsid()
    give_up_at = time.monotonic() + LONGEST_LIFE_SECONDS
    while not os.path.exists(f"{name}.finish") and time.monotonic() < give_up_at:
        time.sleep(0.02)


if __name__ == "__main__":
    main(*sys.argv[1:])
