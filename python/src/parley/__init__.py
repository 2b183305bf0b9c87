"""Run, analyse and train on Parley's negotiation games.

The package holds no rules: it drives the ``parley`` command in a child process. Each framework is
imported only when its function is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._agents import add_agent, serve_policy
from ._bridge import EngineError, InputError, Notice
from ._games import generator
from ._text import TextEnv, TextStep, text_env

if TYPE_CHECKING:
    from ._analysis import Sweep as Sweep
    from ._analysis import read as read
    from ._analysis import report as report
    from ._analysis import run as run
    from ._gymnasium import gymnasium_env as gymnasium_env
    from ._negmas import serve_negotiator as serve_negotiator
    from ._pettingzoo import pettingzoo_env as pettingzoo_env
    from ._sb3 import sb3_env as sb3_env
    from ._vector import vector_env as vector_env
    from ._verifiers import load_environment as load_environment

# Those that need an extra are left out, so that "import *" works without any.
__all__ = [
    "EngineError",
    "InputError",
    "Notice",
    "TextEnv",
    "TextStep",
    "add_agent",
    "generator",
    "serve_policy",
    "text_env",
]

# By name: its module, and the extra that installs what that imports.
_OPTIONAL = {
    "Sweep": ("_analysis", "analysis"),
    "read": ("_analysis", "analysis"),
    "report": ("_analysis", "analysis"),
    "run": ("_analysis", "analysis"),
    "gymnasium_env": ("_gymnasium", "gymnasium"),
    "vector_env": ("_vector", "gymnasium"),
    "sb3_env": ("_sb3", "sb3"),
    "pettingzoo_env": ("_pettingzoo", "pettingzoo"),
    "load_environment": ("_verifiers", "verifiers"),
    "serve_negotiator": ("_negmas", "negmas"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _OPTIONAL:
            raise AttributeError(f"module 'parley' has no attribute {name!r}")
        module, extra = _OPTIONAL[name]
        try:
            return getattr(import_module(f".{module}", __name__), name)
        except ModuleNotFoundError as error:
            cure = f'In a clone of Parley, run: pip install "./python[{extra}]"'
            raise ImportError(f"parley.{name} needs {error.name}, which is not installed. {cure}") from error
