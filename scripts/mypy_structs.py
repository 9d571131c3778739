"""A mypy plugin that checks the arguments of msgspec's `replace` against the Struct."""

from mypy.nodes import ARG_NAMED_OPT, ARG_POS
from mypy.plugin import Plugin
from mypy.types import CallableType, Instance, get_proper_type


def _signature(context):
    usual = context.default_signature
    if not context.args[0]:
        return usual
    struct = get_proper_type(context.api.get_expression_type(context.args[0][0]))
    init = struct.type.get_method("__init__") if isinstance(struct, Instance) else None
    if not init or not isinstance(init.type, CallableType) or init.type.is_var_arg:
        return usual
    names, types = init.type.arg_names[1:], init.type.arg_types[1:]
    return usual.copy_modified(
        arg_names=[None, *names],
        arg_types=[struct, *types],
        arg_kinds=[ARG_POS, *[ARG_NAMED_OPT] * len(names)],
        ret_type=struct,
        variables=[],
    )


class Structs(Plugin):
    def get_function_signature_hook(self, fullname):
        return _signature if fullname == "msgspec.structs.replace" else None


def plugin(version):
    return Structs
