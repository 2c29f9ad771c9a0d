package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.load.OperationLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.codegen.naming.InterfaceNames;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.codegen.text.YamlText;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI and the shapes of an imported catalogue. */
record BackendDraft(String title, Source document, List<OperationContract> operations) {
    void write(Path folder) throws IOException {
        ShapeFiles shapes = new ShapeFiles(operations.stream()
                .map(BackendDraft::toolset)
                .distinct()
                .flatMap(tag -> InterfaceNames.ofTag(tag).stream())
                .toList());
        ObjectNode openApi = Json.object().put("openapi", "3.1.0");
        openApi.putObject("info")
                .put("title", title)
                .put(
                        "version",
                        StringUtils.defaultIfBlank(document.find("info.version").text(), "1"));
        for (OperationContract operation : operations) {
            ObjectNode item = openApi.withObjectProperty("paths").withObjectProperty(operation.path());
            String key = operation.method().toLowerCase(Locale.ROOT);
            ObjectNode json = new OperationDraft(operation, shapes).toJson();
            if (OperationLoader.hasOwnKey(key)) {
                item.set(key, json);
            } else {
                item.withObjectProperty(OperationLoader.OTHER_METHODS).set(operation.method(), json);
            }
            if (!OperationLoader.METHODS.contains(key)) {
                openApi.put("openapi", "3.2.0");
            }
        }
        TextFiles.writeIfChanged(folder.resolve(CatalogueContract.OPENAPI_FILE), YamlText.of(openApi));
        for (Map.Entry<String, JsonNode> shape : shapes.files().entrySet()) {
            TextFiles.writeIfChanged(folder.resolve("shapes").resolve(shape.getKey()), JsonText.of(shape.getValue()));
        }
    }

    /** Its tag, or else the first part of its path that names a subject. */
    static String toolset(OperationContract operation) {
        Stream<String> subjects = Stream.of(
                        StringUtils.split(PathTemplate.of(operation.path()).route(), '/'))
                .filter(part -> !part.matches("api|v?[\\d.]+|.*\\{.*"));
        return Wording.toolName(
                operation.source().find("tags[0]").exists()
                        ? operation.tag()
                        : subjects.findFirst().orElse("general"));
    }
}
