import subprocess
import sys

EVERY_INTENT_HAS_A_RULE = """
import importlib, pkgutil
from tracker import lazy
from tracker.model import intents
from tracker.rules import engine

for subject in engine.SUBJECTS:
    lazy.load(f"tracker.rules.{subject}")
for module in pkgutil.iter_modules(intents.__path__):
    importlib.import_module(f"{intents.__name__}.{module.name}")
kinds = [intents.base.Intent]
for kind in kinds:
    kinds += kind.__subclasses__()
print(*(k.__name__ for k in kinds if not k.__subclasses__() and k not in engine.handles.functions))
"""


def test_the_engine_can_find_the_rule_for_every_intent():
    """In a process of its own, where nothing else has imported the rules already."""
    lacking = subprocess.check_output([sys.executable, "-c", EVERY_INTENT_HAS_A_RULE], text=True)
    assert lacking.split() == []
