"""An allow list for import-linter, whose own contracts can only forbid by name."""

from importlinter import Contract, ContractCheck, fields, output


class AllowedImports(Contract):
    source = fields.StringField()
    except_for = fields.StringField()
    allowed = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        prefixes = tuple(f"{name}." for name in self.allowed)
        strays = [
            (module, imported)
            for module in sorted({self.source} | graph.find_descendants(self.source))
            if not f"{module}.".startswith(f"{self.except_for}.")
            for imported in sorted(graph.find_modules_directly_imported_by(module))
            if not f"{imported}.".startswith(prefixes)
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for module, imported in check.metadata["strays"]:
            output.print_error(f"{module} imports {imported}, which is not on its list.")
