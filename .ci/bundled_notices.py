"""Prints, as YAML, each crate's NOTICE, and the licences of any other code or data that it bundles."""

import json
import subprocess
from pathlib import Path

metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--locked", "--format-version", "1"]))
print("further_notices:")
for package in metadata["packages"]:
    root = Path(package["manifest_path"]).parent
    paths = list(root.glob("NOTICE*"))
    if " AND " in (package["license"] or ""):
        paths += root.glob("LICENSE*")
    if package["source"] and package["links"]:
        paths += [*root.glob("*/**/LICENSE*"), *root.glob("*/**/COPYING*")]
    for path in sorted(filter(Path.is_file, paths)):
        file, text = path.relative_to(root).as_posix(), path.read_text("utf-8", "replace")
        print("-", json.dumps({"package_name": package["name"], "file": file, "text": text}))
