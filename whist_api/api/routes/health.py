from whist_api.api.operation import Who
from whist_api.api.resource import Call, Resource
from whist_api.api.schemas import answers
from whist_api.rules.reasons import Json

resource = Resource("health", "Probes for load balancers and orchestrators.")


@resource.operation("GET", "/healthz", Who.ANYONE, answers.Health)
def check_health(_: Call) -> Json:
    """Check that the process is alive

    It does not touch the database.
    """
    return {"status": "ok"}


@resource.operation("GET", "/readyz", Who.ANYONE, answers.Health, errors=["unavailable"])
def check_readiness(call: Call) -> Json:
    """Check that the database answers"""
    call.context.database.ping()
    return {"status": "ok"}
