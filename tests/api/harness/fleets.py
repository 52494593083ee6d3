"""Short ways to write objects and requests. Keyword arguments are further fields."""


def spec(name="h100x8", type="nvidia-h100-80gb", count=8, **fields):
    return {"kind": "AcceleratorSpec", "name": name, "type": type, "count": count, **fields}


def sharing(name, strategy=None, clients=None, **fields):
    shared = {"gpuSharingStrategy": strategy, "maxSharedClientsPerGpu": clients} if strategy else {}
    return {"kind": "SharingConfig", "name": name, **shared, **fields}


def pool(name="h100", gpus=None, spec="h100x8", **fields):
    capacity = {} if gpus is None else {"capacity": {"gpu": gpus}}
    return {"kind": "NodePool", "name": name, "acceleratorSpec": spec, **capacity, **fields}


def node(name, pool="h100", **fields):
    return {"kind": "Node", "name": name, "nodePool": pool, **fields}


def team(name, gpus, pool="h100", lending=None, **fields):
    config = {"resourceSharingConfig": lending} if lending else {}
    return {"kind": "TeamQuota", "name": name, "resources": {pool: {"gpu": gpus}}, **config, **fields}


def ask(team, gpus, **fields):
    """A request that neither waits nor evicts."""
    return {"team": team, "resources": {"gpu": gpus}, "queue": False, **fields}


def two_teams():
    """8 GPUs in pool h100. speech and vision are guaranteed 4 each, and may borrow the other's."""
    lending = {"borrowLimit": 100}
    return [spec(), pool(gpus=8), team("speech", 4, lending=lending), team("vision", 4, lending=lending)]


def shared_l4():
    """Pool l4, time-shared four ways by config `shared`, with node gpu-17 and team speech."""
    return [
        spec("l4x2", "nvidia-l4", 2, driverVersion="550.90.07"),
        sharing("shared", "TIME_SHARING", 4),
        pool("l4", 8, "l4x2", sharingConfig="shared", installGpuDrivers=True),
        node("gpu-17", "l4"),
        team("speech", 4, "l4"),
    ]
