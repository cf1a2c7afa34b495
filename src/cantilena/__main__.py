import sys

from cantilena.cli import main

if __name__ == "__main__":
    sys.exit(main())
