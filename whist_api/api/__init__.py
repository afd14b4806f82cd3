"""HTTP: routes, schemas, problems and the OpenAPI contract."""
