import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument

from app.options import Json


def compare(
    corrected: Annotated[
        Path, Argument(help="Segments as JSON, CSV or ELAN, or a folder of them.")
    ],
    results: Annotated[
        Path | None, Argument(help="A model's.  [default: what `label` first wrote in that folder]")
    ] = None,
    as_json: Json = False,
) -> None:
    """Score a model's segments against corrected ones."""
    from mtrgcn.labelling.agreement import Agreement, agreement, paired

    pairs = paired(corrected, results)
    labels = agreement(pairs)
    total = Agreement.of_all(labels.values())
    if as_json:

        def facts(row: Agreement) -> dict[str, float]:
            return {"f1": row.f1, "overlap": row.overlap} | asdict(row)

        classes = {label: facts(row) for label, row in labels.items()}
        print(json.dumps({"recordings": len(pairs), **facts(total), "classes": classes}))
        return
    print("   true   found  matched    F1  time shared  label")
    for label, row in (*labels.items(), (f"all, in {len(pairs)} recordings", total)):
        print(
            f"{row.true:7} {row.found:7} {row.matched:8} {row.f1:5.2f} {row.overlap:12.0%}  {label}"
        )
