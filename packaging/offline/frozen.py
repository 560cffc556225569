"""Where the bundle starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.argv[1:] == ["--check-imports"]:
        from imports import main
    else:
        from annotator.cli import main
    main()
