"""Short ways to write and read Kubernetes' objects. Keyword arguments are further fields of the spec."""

GPU = "nvidia.com/gpu"
GATE = {"name": "allot/quota"}


def container(gpus=1, name="main", resource=GPU, requests=None, **fields):
    resources = {"limits": {resource: gpus} if gpus else {}, "requests": requests or {}}
    return {"name": name, "image": "trainer", "resources": resources, **fields}


def pod(name, gpus=1, labels=None, annotations=None, **spec):
    metadata = {"name": name, "labels": labels or {}, "annotations": annotations or {}}
    spec = {"containers": [container(gpus)], "restartPolicy": "Never"} | spec
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def job(name, pods, gpus=1, **spec):
    spec = {"parallelism": pods, "completions": pods, "template": {"spec": pod(name, gpus)["spec"]}} | spec
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name}, "spec": spec}


def deployment(name, replicas, gpus=1):
    labels = {"app": name}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container(gpus)]}}
    spec = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}


def affinity(*terms):
    """Each term is a list of (key, operator, value...)."""
    terms = [
        {"matchExpressions": [{"key": key, "operator": how, "values": values} for key, how, *values in term]}
        for term in terms
    ]
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}


def name_of(thing):
    return thing["metadata"]["name"]


def is_gated(pod):
    return GATE in pod["spec"].get("schedulingGates", [])


def is_bound(pod):
    return "nodeName" in pod["spec"]


def has_ended(pod):
    # A kubelet's last deletion is two writes: the grace goes to 0, and then the object goes.
    is_stopped = pod["metadata"].get("deletionGracePeriodSeconds") == 0
    return is_stopped or pod["status"]["phase"] in ("Succeeded", "Failed")


def gpus_held(pod):
    """A pod may be bound at any moment once its gate is gone."""
    if is_gated(pod) or has_ended(pod):
        return 0
    return sum(int(each["resources"].get("limits", {}).get(GPU, 0)) for each in pod["spec"]["containers"])
