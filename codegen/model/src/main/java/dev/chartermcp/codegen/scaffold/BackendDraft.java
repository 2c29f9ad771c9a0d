package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.naming.InterfaceNames;
import dev.chartermcp.codegen.schema.Schema;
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
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Everything in an imported catalogue but its tools: catalogue.yaml, the backend's OpenAPI and the shapes. */
record BackendDraft(String name, Source document, List<OperationContract> operations) {
    void write(Path folder, boolean overBudget) throws IOException {
        ShapeFiles shapes = new ShapeFiles(operations.stream()
                .map(BackendDraft::toolset)
                .distinct()
                .flatMap(tag -> InterfaceNames.ofTag(tag).stream())
                .toList());
        ManifestDraft manifest = new ManifestDraft(name, document, operations);
        ObjectNode openApi = Json.object().put("openapi", "3.1.0");
        openApi.putObject("info")
                .put("title", manifest.title())
                .put(
                        "version",
                        StringUtils.defaultIfBlank(document.find("info.version").text(), "1"));
        for (OperationContract operation : operations) {
            openApi.withObjectProperty("paths")
                    .withObjectProperty(operation.path())
                    .set(operation.method().toLowerCase(Locale.ROOT), describe(operation, shapes));
        }
        TextFiles.writeIfChanged(folder.resolve(CatalogueContract.OPENAPI_FILE), YamlText.of(openApi));
        manifest.write(folder, overBudget);
        for (Map.Entry<String, JsonNode> shape : shapes.files().entrySet()) {
            TextFiles.writeIfChanged(folder.resolve("shapes").resolve(shape.getKey()), JsonText.of(shape.getValue()));
        }
    }

    private static ObjectNode describe(OperationContract operation, ShapeFiles shapes) {
        ObjectNode json = Json.object().put("operationId", operation.id());
        json.putArray("tags").add(toolset(operation));
        if (!operation.documentation().isEmpty()) {
            json.put("description", operation.documentation());
        }
        if (!operation.credentialFields().isEmpty()) {
            json.set(OperationContract.CREDENTIAL, ApiCredentials.toJson(operation.credentialFields()));
        }
        operation
                .secretNames()
                .forEach(name ->
                        json.withArrayProperty(OperationContract.SECRET_NAMES).add(name));
        operation
                .parameters()
                .forEach(parameter -> json.withArrayProperty("parameters")
                        .addObject()
                        .put("name", parameter.name())
                        .put("in", parameter.in())
                        .put("required", parameter.required())
                        .set("schema", shapes.write(parameter.schema(), "shapes/")));
        BiConsumer<ObjectNode, Schema> setSchema =
                (media, schema) -> media.set("schema", shapes.write(schema, "shapes/"));
        OperationContract.Body body = operation.body();
        if (body != null) {
            setSchema.accept(content(json.putObject("requestBody").put("required", body.required())), body.schema());
        }
        for (OperationContract.Reply reply : operation.replies()) {
            ObjectNode written = json.withObjectProperty("responses")
                    .putObject(String.valueOf(reply.status()))
                    .put("description", "Success");
            Optional.ofNullable(reply.schema()).ifPresent(schema -> setSchema.accept(content(written), schema));
        }
        return json;
    }

    private static ObjectNode content(ObjectNode owner) {
        return owner.putObject("content").putObject("application/json");
    }

    /** Its tag, or else the first part of its path that names a subject. */
    static String toolset(OperationContract operation) {
        Stream<String> subjects = Stream.of(StringUtils.split(operation.path(), '/'))
                .filter(part -> !part.matches("api|v?[\\d.]+|.*\\{.*"));
        return Wording.toolName(
                operation.source().find("tags[0]").exists()
                        ? operation.tag()
                        : subjects.findFirst().orElse("general"));
    }
}
