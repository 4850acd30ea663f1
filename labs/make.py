"""Make the students' copies of the labs from their sources: python labs/make.py"""

import re
from base64 import b64encode
from pathlib import Path

import jupytext
import nbformat

LABS = Path(__file__).parent
NAMES = sorted(path.stem for path in LABS.glob("src/lab*.py"))
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def checks_cell(name: str, seed: int = 0, module: str = "check") -> str:
    """Code that defines `check`, so that a lab is one file and needs no other."""
    files = ["common", name.partition("_")[0]]
    code = "\n".join((LABS / f"checks/{f}.py").read_text("utf-8") for f in files)
    code = re.sub(r"from checks\.common import (\([^)]*\)|.*)\n", "", code)
    code = code.replace("SEED = 0", f"SEED = {seed}")
    return (
        "# The checks. Run this cell first.\n"
        "# It is the project's labs/checks, encoded so as not to spoil the exercises.\n"
        "import base64, types\n\n"
        f'{module} = types.ModuleType("check")\n'
        f"exec(base64.b64decode({b64encode(code.encode())!r}), vars({module}))"
    )


def without_solutions(code: str) -> str:
    """Blank each solution, and put each `# STUDENT:` line in place of its own."""
    solution = r"(?s)# BEGIN SOLUTION.*?# END SOLUTION"
    code = re.sub(solution, "raise NotImplementedError", code)
    return re.sub(r"(?m)^( *).*# STUDENT: ", r"\1", code)


def notebook(name: str, solved: bool = False) -> nbformat.NotebookNode:
    """A lab as the student gets it, or with its solutions."""
    lab = jupytext.read(LABS / f"src/{name}.py")
    lab.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(lab.cells):
        tags = cell.metadata.get("tags", [])
        cell.id, cell.metadata = f"cell-{number}", {}
        if "checks" in tags:
            cell.source = checks_cell(name)
            # Folded in Jupyter, and left off the site's page.
            cell.metadata.update(tags=["remove-cell"], jupyter={"source_hidden": True})
        elif "answer" in tags and not solved:
            cell.source = "*Your answer.*"
        elif not solved:
            cell.source = without_solutions(cell.source)
    return lab


if __name__ == "__main__":
    for name in NAMES:
        nbformat.write(notebook(name), LABS / f"{name}.ipynb")
