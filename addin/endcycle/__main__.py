"""`python -m endcycle`."""

from endcycle.cli import main

raise SystemExit(main())
