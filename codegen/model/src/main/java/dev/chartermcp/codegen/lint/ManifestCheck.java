package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks catalogue.yaml, alone and against the other catalogues that one server would serve. */
public final class ManifestCheck {
    /** A catalogue also answers without the /mcp prefix, where these would hide it or be hidden. */
    public static final Set<String> ROUTES =
            Set.of("contracts", "health", "hooks", "initialize", "mcp", "meta", "metrics", "oauth", "stream", "tools");

    private ManifestCheck() {}

    static void check(CatalogueContract catalogue, Findings findings) {
        Source file = catalogue.source();
        if (!catalogue.name().equals(Folders.nameOf(catalogue.folder()))) {
            findings.add(
                    file.get("name").at(),
                    Rule.LAYOUT,
                    "The name \"%s\" differs from the folder's.".formatted(catalogue.name()),
                    "Call the folder %s, or correct the name.".formatted(catalogue.name()));
        }
        endpoints(catalogue)
                .filter(endpoint -> ROUTES.contains(endpoint.text()))
                .forEach(endpoint -> findings.add(
                        endpoint.at(),
                        Rule.RESERVED_NAME,
                        "\"%s\" is one of the server's own routes.".formatted(endpoint.text()),
                        "Choose another name."));

        CredentialsCheck.check(catalogue, findings);
        Portability.checkLength(file.get("instructions"), Portability.MAX_INSTRUCTIONS, findings);
        Unique toolsets = new Unique(Rule.DUPLICATE_NAME, "toolset", findings);
        file.get("toolsets").elements().forEach(toolset -> toolsets.claim(toolset.get("name")));
        file.get("legacyRouteModes")
                .elements()
                .forEach(mode -> findings.requireKnown(mode.at(), "mode", mode.text(), catalogue.listedModes()));

        Unique callable = new Unique(Rule.DUPLICATE_NAME, "tool name", findings);
        catalogue.tools().forEach(tool -> callable.claim(tool.source().get("name")));
        catalogue
                .tools()
                .forEach(tool ->
                        tool.source().get("aliases").elements().forEach(alias -> callable.claim(alias.get("name"))));
    }

    static void checkTogether(List<CatalogueContract> catalogues, Findings findings) {
        Unique endpoints = new Unique(Rule.DUPLICATE_NAME, "endpoint", findings);

        Unique packages = new Unique(Rule.JAVA_NAME, "Java package", findings);
        for (CatalogueContract catalogue : catalogues) {
            endpoints(catalogue).forEach(endpoints::claim);

            packages.claim(
                    Names.segment(catalogue.name()),
                    catalogue.source().get("name").at());
        }
        catalogues.stream()
                .filter(catalogue -> !catalogue.nodes().isEmpty())
                .skip(1)
                .forEach(catalogue -> findings.add(
                        catalogue.nodes().get(0).source().at(),
                        Rule.LAYOUT,
                        "Another catalogue already defines workflow nodes.",
                        "There is one node registry, so keep nodes/ in one catalogue."));
    }

    private static Stream<Source> endpoints(CatalogueContract catalogue) {
        return Stream.concat(
                Stream.of(catalogue.source().get("name")), catalogue.source().get("endpoints").elements().stream());
    }
}
