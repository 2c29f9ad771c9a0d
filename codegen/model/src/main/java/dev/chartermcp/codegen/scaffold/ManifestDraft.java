package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.lint.Portability;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.codegen.text.YamlText;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.ActingMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The catalogue.yaml of an imported catalogue.
 *
 * @param all the API's operations, from which its habits are concluded
 * @param operations those that the catalogue has
 */
record ManifestDraft(
        String name, Source document, List<OperationContract> all, Choice choice, List<OperationContract> operations) {
    void write(Path folder, boolean overBudget) throws IOException {
        TextFiles.writeIfChanged(
                folder.resolve(CatalogueContract.MANIFEST_FILE),
                "# yaml-language-server: $schema=../meta/" + MetaSchema.CATALOGUE.fileName() + "\n"
                        + YamlText.of(manifest(overBudget)));
    }

    private ObjectNode manifest(boolean overBudget) {
        String instructions =
                StringUtils.defaultIfBlank(document.find("info.description").text(), "Tools for " + title() + ".");
        ObjectNode manifest = Json.object()
                .put("name", name)
                .put("title", title())
                .put("version", "1.0.0")
                .put("instructions", Wording.fitted(instructions, Portability.MAX_INSTRUCTIONS));
        if (!choice.isAll()) {
            manifest.set(Choice.KEY, choice.toJson());
        }
        if (overBudget) {
            manifest.put("listing", "search");
        }
        manifest.set("backend", backend());
        Map<String, String> described = new HashMap<>();
        document.get("tags")
                .elements()
                .forEach(tag -> described.put(
                        Wording.toolName(tag.get("name").text()),
                        tag.get("description").text()));
        ArrayNode toolsets = manifest.putArray("toolsets");
        operations.stream()
                .map(BackendDraft::toolset)
                .distinct()
                .forEach(toolset -> toolsets.addObject()
                        .put("name", toolset)
                        .put(
                                "description",
                                Wording.fitted(
                                        StringUtils.defaultIfBlank(described.get(toolset), Wording.title(toolset)),
                                        200)));
        return manifest;
    }

    /** A key that is left out would mean the habits of a backend that was designed for this server. */
    private ObjectNode backend() {
        ObjectNode backend = Json.object();
        backend.put("actAs", ActingMode.Kind.UNDECIDED.wireName());
        backend.putObject("identityHeaders");
        backend.set("credentials", new CredentialsDraft(document, operations).toJson(all, !choice.isAll()));
        ArrayNode servers = ServersDraft.of(document, all, operations);
        if (!servers.isEmpty()) {
            backend.set("servers", servers);
        }
        backend.putObject("errors")
                .put("notFound", "any")
                .put("unauthorized", "toolError")
                .set("failures", FailuresDraft.of(all));
        return backend;
    }

    String title() {
        return StringUtils.defaultIfBlank(
                StringUtils.normalizeSpace(document.find("info.title").text()), name);
    }
}
