"""Looking inside the database of an application that runs in the test's own process."""

from whist_api.db.tables import metadata


def dump_of(api, but_for=()):
    """Every value of every row. A row's own repr would cut long values short."""
    read = api.context.database.read
    tables = [table for table in metadata.sorted_tables if table.name not in but_for]
    return repr([tuple(row) for table in tables for row in read(table.select())])


def tables_in_use(api):
    read = api.context.database.read
    return {table.name for table in metadata.sorted_tables if read(table.select().limit(1))}
