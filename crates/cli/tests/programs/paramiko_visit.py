"""Visits the SSH door on loopback with Paramiko, which skips the `none` method, and prints the lobby.

Usage: visit.py PORT PROOF. The proof is `password`, `interactive` or the kind of a key, in a file
of that name. It is also the user name.
"""

import sys

import paramiko


def main(port: str, proof: str) -> None:
    with paramiko.Transport(("127.0.0.1", int(port))) as transport:
        transport.start_client(timeout=30)
        if proof == "password":
            transport.auth_password(proof, "anything")
        elif proof == "interactive":
            transport.auth_interactive(proof, lambda _title, _instructions, _prompts: [])
        elif proof == "rsa":
            transport.auth_publickey(proof, paramiko.RSAKey.from_private_key_file(proof))
        else:
            transport.auth_publickey(proof, paramiko.Ed25519Key.from_private_key_file(proof))

        channel = transport.open_session()
        channel.settimeout(30)
        channel.get_pty("xterm", 80, 24)
        channel.invoke_shell()
        shown = b""
        while b"Lobby" not in shown or proof.encode() not in shown:
            received = channel.recv(4096)
            if not received:
                sys.exit(f"closed after {shown!r}")
            shown += received
        sys.stdout.buffer.write(shown)


if __name__ == "__main__":
    main(*sys.argv[1:])
