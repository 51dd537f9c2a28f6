"""Holds the manual to the program."""

import json
import re

from harness import ROOT, CommandTest, must


def page(name):
    return (ROOT / "man" / name).read_text()


def commands():
    return re.findall(r"^  (\w+) ", must("--help").out, re.M)


def keys_of(schema):
    """Every key that a schema names, at any depth."""
    if not isinstance(schema, dict):
        return set()
    own = (
        set(schema["properties"])
        if schema.get("type") == "object" and "properties" in schema
        else set()
    )
    return own.union(*map(keys_of, schema.values()))


class ManualTest(CommandTest):
    def known_rules(self):
        sarif = json.loads(self.ledge("lint", "--format", "sarif", status=1).out)
        return {
            rule["id"]: rule["defaultConfiguration"]
            for rule in sarif["runs"][0]["tool"]["driver"]["rules"]
        }

    def test_each_command_has_a_page_with_just_its_options(self):
        self.assertIn("build", commands())
        for command in commands():
            with self.subTest(command):
                in_help = re.findall(
                    r"^  (?:-\w, |    )--([\w-]+)", must(command, "--help").out, re.M
                )
                in_page = re.findall(
                    r"^\.It (?:Fl \w , )?Fl -([\w-]+)", page(f"ledge-{command}.1"), re.M
                )
                self.assertEqual(sorted(in_page), sorted(in_help))

    def test_every_page_that_is_referred_to_exists(self):
        for path in (ROOT / "man").iterdir():
            for name, section in re.findall(r"Xr (ledge\S*) (\d)", path.read_text()):
                self.assertTrue(
                    (ROOT / "man" / f"{name}.{section}").exists(), f"{path.name}: {name}"
                )

    def test_each_rule_is_explained_with_its_severity_and_an_example(self):
        entries = re.findall(
            r"^\.It Li (\S+)\n(\w+)\.\n(?:(?!\.It).*\n)*?\.Bd", page("ledge-rules.7"), re.M
        )
        expected = {
            rule: default["level"].capitalize() if default["enabled"] else "Off"
            for rule, default in self.known_rules().items()
        }
        self.assertEqual(dict(entries), expected)

    def test_the_code_reports_just_the_rules_in_the_table(self):
        sources = [path for folder in ("lib", "cmd") for path in (ROOT / folder).rglob("*.c")]
        code = "".join(path.read_text() for path in sources if path.name != "rules.c")
        rules = set(self.known_rules())
        self.assertEqual({rule for rule in rules if f'"{rule}"' not in code}, set())
        calls = r'\b(?:diag_error|diag_warning|diag_note|diag_advice|build_fault)\)?\((?:[^"();]|\([^"()]*\))*"([a-z-]+)",'
        self.assertEqual(set(re.findall(calls, code)) - rules, set())

    def test_every_project_key_is_in_the_manual(self):
        schema = json.loads((ROOT / "schemas/project.schema.json").read_text())
        words = set(
            re.findall(r"\w+", "".join(path.read_text() for path in (ROOT / "man").iterdir()))
        )
        self.assertEqual(keys_of(schema) - words, {"$schema"})

    def test_the_tables_page_gives_each_targets_layouts(self):
        self.copy_sample()
        self.ledge("build")
        sections = dict(
            re.findall(
                r"^\.Ss (\w+)\n(.*?)^\.El",
                "".join(path.read_text() for path in (ROOT / "man").glob("*.5")),
                re.M | re.S,
            )
        )
        for column, target in enumerate(("nes", "dos", "sdl")):
            for layout in json.loads((self.dir / "out" / target / "manifest.json").read_text())[
                "layouts"
            ]:
                rows = re.findall(
                    r"^\.It (\w+) Ta (\S+) Ta (\S+) Ta (\S+) Ta (\S+)",
                    sections[layout["table"]],
                    re.M,
                )
                built = [
                    (field["field"], str(field["bits"]), "signed" in field)
                    for field in layout["fields"]
                ]
                present = {field[0] for field in built}
                listed = [
                    (name, bits[column], "s" in traits)
                    for name, *bits, traits in rows
                    if bits[column] != "-"
                    and (name in present or target != "nes" or "o" not in traits)
                ]
                self.assertEqual(built, listed, f"{target} {layout['table']}")

    def test_the_readme_lists_every_page(self):
        listed = (ROOT / "README.md").read_text()
        pages = {path.name for path in (ROOT / "man").glob("*.[57]")}
        self.assertEqual({name for name in pages if f"`{name}`" not in listed}, set())
