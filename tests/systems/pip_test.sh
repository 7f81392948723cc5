#!/usr/bin/env bash
# Installs the last commit from a wheel and from a git URL, each into a fresh environment outside the
# checkout, and runs the docs' code there. It downloads nothing, so PYTHON must already have pip,
# scikit-build-core, pybind11 and numpy.
# usage: pip_test.sh SOURCE_DIR PYTHON
set -euo pipefail
source=$1 python=$2 scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone -q "$source" clone
offline=(--quiet --no-index --no-build-isolation)
"$python" -m pip wheel "${offline[@]}" --no-deps ./clone
rm -rf clone
cp "$source/patterns/sir-robin.rle" .
for origin in lifescope-*.whl "git+file://$source"; do
  rm -rf environment two.mc find.rle
  "$python" -m venv --system-site-packages --without-pip environment
  environment/bin/python -m pip install "${offline[@]}" "$origin"
  environment/bin/python - "$source/docs" <<'END'
import json, pathlib, re, sys
import lifescope
docs, package = pathlib.Path(sys.argv[1]), pathlib.Path(lifescope.__file__).parent
assert "environment" in package.parts and (package / "py.typed").exists() and (package / "_core.pyi").exists()
exec(re.search(r"```python\n(.*?)```", (docs / "python.md").read_text(), re.DOTALL)[1])
for cell in json.loads((docs / "rare-oscillator.ipynb").read_text())["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]))
END
  test -s two.mc -a -s find.rle
  echo "Installed and used: $origin"
done
