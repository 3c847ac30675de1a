"""A program of its own that turns a workbook or a .mat file into JSON.

Both readers are compiled code, which a damaged file can crash, so they run where that does no
harm. It imports nothing from the package and only the reader it needs, so that it starts quickly.

    python unpack.py workbook|matlab '{"sheet": …, <the limits>}' < file
"""

import io
import json
import math
import re
import sys
import zipfile
from typing import Any

Json = dict[str, Any]


def check(settings: Json, limit: str, amount: int) -> None:
    if amount > settings[limit]:
        json.dump({"limit": limit, "amount": amount}, sys.stdout)
        sys.exit()


def workbook(file: io.BytesIO, settings: Json) -> Json:
    """The sheet asked for, or else the first with a few rows of numbers."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    if zipfile.is_zipfile(file):
        parts = zipfile.ZipFile(file).infolist()
        check(settings, "unpacked_bytes", sum(part.file_size for part in parts))
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    found: list[Json] = []
    for name in [settings["sheet"]] if settings["sheet"] in names else names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        check(settings, "numbers", (sheet.height - 1) * (sheet.width - 1))
        rows = [[cell_text(cell) for cell in row] for row in sheet.to_python()]
        check(settings, "unpacked_bytes", sum(len(cell) for row in rows for cell in row))
        top = sheet.start[0] if sheet.start else 0
        found.append({"sheets": names, "sheet": name, "top": top, "rows": rows})
        with_numbers = [row for row in rows[:200] if any(re.match(r"\W*\d", c) for c in row)]
        if sheet.width > 1 and len(with_numbers) > 3:
            return found[-1]
    return max(found, key=lambda sheet: len(sheet["rows"]))


def cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    # A fourth decimal keeps 1.234 from being taken for thousands beside text such as "0,5".
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def matlab(file: Any, settings: Json) -> Json:
    """Each matrix as a list of columns, and each vector, of numbers or strings, as one column."""
    import numpy as np
    from scipy.io import loadmat, whosmat

    sizes = {name: math.prod(shape) for name, shape, _ in whosmat(file)}
    check(settings, "unpacked_bytes", 8 * sum(sizes.values()))
    check(settings, "features", len(sizes) - 2)  # each may be a column, beside a class and an ID
    check(settings, "numbers", max(sizes.values(), default=0))
    pending = [(name, value) for name, value in loadmat(file).items() if name in sizes]
    variables, numbers = {}, 0
    for name, value in pending:
        array = np.squeeze(value.toarray() if hasattr(value, "toarray") else value)
        if array.dtype.names and array.ndim == 0:  # a struct
            pending += [(f"{name}.{key}", array[key].item()) for key in array.dtype.names]
        elif array.dtype.kind in "biuf" and array.ndim in (1, 2) and array.size:
            numbers += array.size if array.ndim == 2 else max(array.size - settings["points"], 0)
            check(settings, "numbers", numbers)
            variables[name] = np.atleast_2d(array.T).astype(float).tolist()
        elif array.dtype.kind in "OU" and array.ndim == 1 and {*map(np.size, array)} <= {0, 1}:
            variables[name] = [["".join(map(str, np.ravel(cell))) for cell in array]]
    return {"variables": {name: columns for name, columns in variables.items() if columns[0]}}


if __name__ == "__main__":
    reader, settings = (
        {"workbook": workbook, "matlab": matlab}[sys.argv[1]],
        json.loads(sys.argv[2]),
    )
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        allowed = resource.getrlimit(resource.RLIMIT_DATA)[0]
        if not 0 <= allowed < settings["memory_bytes"]:
            resource.setrlimit(resource.RLIMIT_DATA, (settings["memory_bytes"],) * 2)
    sys.stdout.write(json.dumps(reader(io.BytesIO(sys.stdin.buffer.read()), settings)))
