"""The Python host. It speaks the protocol of `model/running/protocol.ts`.

It uses the standard library alone, since it runs under whatever Python the user has, from 3.9 on.
Imports run one way: `unix, worker -> task -> program -> stdlib`. `unix` serves on a terminal, and
`worker` in a browser.
"""
