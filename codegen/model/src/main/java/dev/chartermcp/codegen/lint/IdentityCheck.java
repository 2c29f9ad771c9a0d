package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Marks;

/** Checks that every caller has what a tool takes from it, and that no declared argument would be overwritten. */
final class IdentityCheck {
    private IdentityCheck() {}

    static void check(CatalogueContract catalogue, ToolContract tool, Findings findings) {
        Catalogue manifest = catalogue.manifest();
        tool.input().properties().forEach((name, schema) -> {
            if (manifest.overwriteIdentity() && Marks.IDENTITY_FIELDS.contains(Names.member(name))) {
                findings.add(
                        schema.at(),
                        Rule.IDENTITY_ARGUMENT,
                        "\"%s\" says who is calling, in a catalogue with overwriteIdentity.".formatted(name),
                        "To name someone else, call it otherwise and use backend.rename. A bound tool sends the caller's own with backend.caller, and a handler reads context.caller().");
            }
        });
        for (Source part : tool.source().find("backend.caller").fields().values()) {
            if (part.text().equals("organizationId") && !manifest.hasOrganizations()) {
                findings.add(
                        part.at(),
                        Rule.BINDING,
                        "The callers of %s have no organisation.".formatted(catalogue.name()),
                        "Fill it from userId, make it an argument, or set \"tenancy: organization\" in catalogue.yaml.");
            } else if (!tool.needsTenant()) {
                findings.add(
                        part.at(),
                        Rule.BINDING,
                        "A caller without a tenant has no %s.".formatted(part.text()),
                        "Remove needsTenant, or make this an argument.");
            }
        }
    }
}
