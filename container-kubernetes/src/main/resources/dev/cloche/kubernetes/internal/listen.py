"""Accepts connections on a port and drops them, for pods to try their network against."""

import socket
import sys

has_both = socket.has_dualstack_ipv6()
family = socket.AF_INET6 if has_both else socket.AF_INET
with socket.create_server(("", int(sys.argv[1])), family=family, dualstack_ipv6=has_both) as server:
    print("listening", flush=True)
    while True:
        server.accept()[0].close()
