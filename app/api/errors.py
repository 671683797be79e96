"""Turns whatever a request raises into a problem document."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from app import logs
from app.api.problems import problem
from app.domain.refusal import Refusal


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _framework_error)
    app.register_error_handler(Exception, _crashed)


def _refused(refusal: Refusal) -> Response:
    request.environ["palace.code"] = refusal.code
    status, headers, body = problem(refusal)
    return Response(body, status, headers)


def _framework_error(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _refused(Refusal("method_not_allowed", f"This address takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    if error.code == 404:
        detail = "There is nothing at this address. Check the id, or see /docs for the routes."
        return _refused(Refusal("not_found", detail))
    return _refused(Refusal("bad_request", error.description or "The request cannot be read."))


def _crashed(error: Exception) -> Response:
    logs.fault("request_failed", error, request_id=request.environ.get("palace.request_id"))
    detail = "The server has a fault. Its log has the details, under this reply's X-Request-Id."
    return _refused(Refusal("internal_error", detail))
