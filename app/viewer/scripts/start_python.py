"""What the viewer gives to `python -c`, with the folder of its own module and the Python that this was built for."""

import sys

if sys.path[0] == "":
    del sys.path[0]  # Nothing that happens to lie in the working folder may run.

import importlib.machinery  # noqa: E402
import importlib.util  # noqa: E402
import os  # noqa: E402

_, folder, built_for = sys.argv
if any(os.path.exists(f"{folder}/lifescope/_core{suffix}") for suffix in importlib.machinery.EXTENSION_SUFFIXES):
    sys.path.insert(0, folder)
    import lifescope  # noqa: F401
    sys.path.remove(folder)
elif importlib.util.find_spec("lifescope") is None:
    if not os.path.exists(built_for) or os.path.samefile(built_for, sys.executable):
        sys.exit(f"{sys.executable} has no lifescope module. Install it there with `pip install .` in Lifescope's "
                 "source, or choose another Python in Edit > Preferences.")
    os.execv(built_for, [built_for, *sys.orig_argv[1:]])

from lifescope._scripting.child import main  # noqa: E402

main()
