"""What RakNet and NetherNet have in common.

A transport is an `Endpoint` that holds a `Session` for each client. Both are told the time and do
no I/O. A `Driver` gives them trio's clock and a port, and makes each open session a `Link`.
"""
