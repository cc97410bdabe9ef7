"""Answering with a CSV file."""

import asyncio
from typing import Any

from litestar import Response

from warband_service.sheets.export import write_csv

CSV = "text/csv"


async def spreadsheet(name: str, header: list[str], rows: list[list[Any]]) -> Response[bytes]:
    attachment = {"content-disposition": f'attachment; filename="{name}.csv"'}
    return Response(await asyncio.to_thread(write_csv, header, rows), headers=attachment)
