"""What black-box tests need: a database, a server, a client that checks the contract, and a receiver."""
