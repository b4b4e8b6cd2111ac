import sys

from typer import Exit


def doctor() -> None:
    """Check this installation and this machine, and say how to fix what is wrong."""
    from app.checks import CHECKS, LINUX_LIBRARIES, Fault, Lack

    failed = False
    for check in CHECKS:
        try:
            verdict, found, cure = "ok", check(), None
        except Fault as fault:
            verdict, (found, cure) = "note" if isinstance(fault, Lack) else "FAULT", fault.args
        except Exception as error:  # a broken library can raise anything
            system = sys.platform == "linux" and "shared object" in str(error)
            verdict, found = "FAULT", str(error)
            cure = LINUX_LIBRARIES if system else "install mtrgcn again, in a new environment"
        print(
            f"{verdict:6}{check.__name__:9}{found}" + (f"\n{'':15}→ {cure}" if cure else ""),
            flush=True,
        )
        failed |= verdict == "FAULT"
    raise Exit(int(failed))
