# These take minutes and install from the registries, so they run only by name: `make test-deploy`.
collect_ignore = ["installed"]
