from typing import Annotated

from typer import Option


def cache(clear: Annotated[bool, Option("--clear", help="Delete the poses.")] = False) -> None:
    """Show or clear the poses that are kept from videos."""
    from mtrgcn.capture.cache import PoseCache

    poses = PoseCache()
    if clear:
        poses.clear()
    sizes = poses.sizes()
    used, limit = sum(sizes.values()) / 2**20, poses.limit / 2**30
    print(f"{poses.folder}: {len(sizes)} videos, {used:.1f} MiB of {limit:g} GiB")
