"""Who may ask: only a page of this launch, on this machine."""

import secrets

from flask import Flask, Response, abort, request


def guard(app: Flask, token: str, port: int, nonce: str) -> None:
    hosts = f"127.0.0.1:{port}", f"localhost:{port}"

    @app.before_request
    def refuse_strangers() -> None:
        # Another site can point its own name at this machine, but then it sends that name.
        host = request.headers.get("Host", "").lower()
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "The editor answers only its own page.")
        if not secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
            abort(403, "Open the address that the editor printed when it started. Its token is new at each launch.")

    @app.after_request
    def confine_the_page(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self'; "
            "img-src 'self' blob: data:; media-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'; "
            "font-src 'self'; form-action 'none'"
        )
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response
