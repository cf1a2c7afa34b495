"""Every failure as one plain line of JSON, under a 4xx status."""

import re
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from cantilena.errors import CantilenaError

_LONGEST = 500
_FLAG = re.compile(r"(?<![\w'\"-])--([a-z]+)")


class Problem(BaseModel):
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The place, the cause and the remedy, in one line."}
}


def without_flags(message: str) -> str:
    """`--key` as `“key”`: a command's options and a request's fields share their names."""
    return _FLAG.sub(r"“\1”", message)


def problem(status: int, detail: str) -> JSONResponse:
    printable = detail[:_LONGEST].encode(errors="replace").decode()
    return JSONResponse({"detail": printable}, status)


def report_problems(app: FastAPI) -> None:
    @app.exception_handler(CantilenaError)
    async def expected(request: Request, error: CantilenaError) -> JSONResponse:
        return problem(422, without_flags(str(error)))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][1:] or fault["loc"]))
        return problem(422, f"{place}: {fault['msg']}")
