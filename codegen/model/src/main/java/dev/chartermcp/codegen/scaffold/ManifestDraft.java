package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.lint.Portability;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.codegen.text.YamlText;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.BackendContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The catalogue.yaml of an imported catalogue. */
record ManifestDraft(String name, Source document, List<OperationContract> operations) {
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
        // Written out so that the author sees what is assumed of the backend, and where to change it.
        BackendContract usual = CatalogueLoader.defaultManifest(name).backend();
        ObjectNode errors = Json.MAPPER.valueToTree(usual.errors());
        manifest.putObject("backend")
                .set("identityHeaders", Json.MAPPER.valueToTree(usual.identityHeaders()))
                .set("errors", errors.retain("message", "code", "failures"));
        if (overBudget) {
            manifest.putObject("waive")
                    .put(
                            Rule.SIZE_BUDGET.id(),
                            "Imported whole. Delete the tools that are not needed, and then this waiver.");
        }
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

    String title() {
        return StringUtils.defaultIfBlank(
                StringUtils.normalizeSpace(document.find("info.title").text()), name);
    }
}
