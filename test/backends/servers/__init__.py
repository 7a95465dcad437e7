"""The backends that docs/backends.md has a recipe for."""

from .collector import Collector
from .jaeger import Jaeger
from .mlflow import MLflow
from .phoenix import Phoenix
from .victorialogs import VictoriaLogs

BACKENDS = {kind.name: kind() for kind in (Phoenix, MLflow, Jaeger, VictoriaLogs, Collector)}
