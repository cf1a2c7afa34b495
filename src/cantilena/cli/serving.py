"""The options and the start-up that the studio and the listening test share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from fastapi import FastAPI

    from cantilena.studio.web.access import Access

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
Host = Annotated[
    str, typer.Option(help="Any address beyond loopback lets in whoever has the token.")
]
Token = Annotated[
    str | None,
    typer.Option(envvar="CANTILENA_TOKEN", help="By default, one is made up when it is needed."),
]
Browser = Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")]


def run(
    name: str,
    make_app: "Callable[[Access], FastAPI]",
    host: str,
    port: int,
    token: str | None,
    browser: bool,
) -> None:
    import sys
    import threading
    import webbrowser

    from cantilena.studio.web.access import Access
    from cantilena.studio.web.serving import listening_socket, serve

    access = Access.for_host(host, token)
    with listening_socket(host, port) as bound:
        app, url = make_app(access), access.url(bound.getsockname()[1])
        print(f"{name} is at {url} (Ctrl-C stops it)", flush=True)
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve(app, bound)
