"""Gettext catalogues for tests: the template of a domain, and an operator's own files."""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg

from whist_api.i18n import SHIPPED

TWO_FORMS = "nplurals=2; plural=(n != 1);"


def template(domain):
    """Extract a domain's messages from the source as it is now, as `make messages` does."""
    with (SHIPPED / f"{domain}.cfg").open() as mapping:
        methods, options = parse_mapping_cfg(mapping)
    catalog = Catalog()
    for name, line, message, _, context in extract_from_dir(SHIPPED.parent, methods, options):
        catalog.add(message, locations=[(name, line)], context=context)
    return catalog


def write_catalogue(folder, language, entries, domain="page", plural_forms=TWO_FORMS):
    path = folder / language / "LC_MESSAGES" / f"{domain}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    header = f'"Content-Type: text/plain; charset=utf-8\\n"\n"Plural-Forms: {plural_forms}\\n"'
    path.write_text(f'msgid ""\nmsgstr ""\n{header}\n\n{entries}\n', encoding="utf-8")
    return path


def entry(english, translation):
    return f'msgid "{english}"\nmsgstr "{translation}"\n\n'


def plural_entry(singular, plural, *forms):
    lines = [f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms)]
    return f'msgid "{singular}"\nmsgid_plural "{plural}"\n{"".join(lines)}\n'
