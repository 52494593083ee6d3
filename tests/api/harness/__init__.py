"""What black-box tests need: a database, a server, a client that checks the contract, and a receiver."""

import signal

# A run in the background or under nohup inherits these as ignored, and so would every program under test. One
# that is caught goes back to its default in a new program.
for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)
