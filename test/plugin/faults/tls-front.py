#!/usr/bin/env python3
"""Puts TLS in front of a plain server on 127.0.0.1, until standard input closes.

It makes its certificates in DIR (ca.pem, client.pem, client.key) and prints its port. It also
answers a proxy's CONNECT, with a tunnel to itself, and saves that request as DIR/connect.
"""

import argparse
import contextlib
import select
import socket
import ssl
import subprocess
import sys
import threading
from pathlib import Path


def make_certificate(folder: Path, name: str, extension: str, days: int = 1) -> None:
    def openssl(words: str) -> None:
        subprocess.run(["openssl", *words.split()], cwd=folder, check=True, capture_output=True)

    (folder / f"{name}.ext").write_text(extension)
    signer = "-signkey ca.key" if name == "ca" else "-CA ca.pem -CAkey ca.key"
    openssl(
        "req -new -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
        f" -subj /CN={name} -keyout {name}.key -out {name}.csr"
    )
    openssl(f"x509 -req -in {name}.csr {signer} -days {days} -extfile {name}.ext -out {name}.pem")


def make_context(args: argparse.Namespace) -> ssl.SSLContext:
    make_certificate(args.dir, "ca", "basicConstraints=critical,CA:TRUE")
    make_certificate(args.dir, "server", f"subjectAltName={args.name}", 0 if args.expired else 1)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(args.dir / "server.pem", args.dir / "server.key")
    if args.mutual:
        make_certificate(args.dir, "client", "extendedKeyUsage=clientAuth")
        context.load_verify_locations(args.dir / "ca.pem")
        context.verify_mode = ssl.CERT_REQUIRED
    return context


def answer_connect(client: socket.socket, folder: Path) -> None:
    head = b""
    while not head.endswith(b"\r\n\r\n") and (byte := client.recv(1)):
        head += byte
    (folder / "connect").write_bytes(head)
    client.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")


def relay(one: socket.socket, other: socket.socket) -> None:
    for end in one, other:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    while True:
        for source in select.select([one, other], [], [])[0]:
            # More than a TLS record holds, so none is left half read where select cannot see it.
            if not (data := source.recv(1 << 16)):
                return
            (other if source is one else one).sendall(data)


def serve(client: socket.socket, context: ssl.SSLContext, args: argparse.Namespace) -> None:
    with contextlib.suppress(OSError), client:
        if client.recv(1, socket.MSG_PEEK) == b"C":
            answer_connect(client, args.dir)
        with (
            context.wrap_socket(client, server_side=True) as secured,
            socket.create_connection(("127.0.0.1", args.port)) as plain,
        ):
            relay(secured, plain)


def accept(listener: socket.socket, context: ssl.SSLContext, args: argparse.Namespace) -> None:
    while True:
        client = listener.accept()[0]
        threading.Thread(target=serve, args=(client, context, args), daemon=True).start()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("port", type=int, help="of the plain server")
    parser.add_argument("--name", default="IP:127.0.0.1", help="the certificate's subjectAltName")
    parser.add_argument("--expired", action="store_true")
    parser.add_argument("--mutual", action="store_true", help="require a client certificate")
    args = parser.parse_args()

    context = make_context(args)
    listener = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=accept, args=(listener, context, args), daemon=True).start()
    print(listener.getsockname()[1], flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
