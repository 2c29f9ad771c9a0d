package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.load.Styles;
import dev.chartermcp.codegen.model.FileSchema;
import dev.chartermcp.codegen.model.MediaKind;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** One operation as backend.openapi.yaml has it. What OpenAPI would assume anyway is left unsaid. */
record OperationDraft(OperationContract operation, ShapeFiles shapes) {
    ObjectNode toJson() {
        ObjectNode json = Json.object().put("operationId", operation.id());
        json.putArray("tags").add(BackendDraft.toolset(operation));
        ObjectNode described = describedAs();
        if (!described.isEmpty()) {
            json.set(Candidate.DESCRIBED_AS, described);
        }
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
                .forEach(parameter ->
                        describe(parameter, json.withArrayProperty("parameters").addObject()));
        Body body = operation.body();
        if (body != null) {
            describe(body, json.putObject("requestBody"));
        }
        operation
                .replies()
                .forEach(reply -> describe(
                        reply, json.withObjectProperty("responses").putObject(String.valueOf(reply.status()))));
        return json;
    }

    /** The id and tags as the description wrote them, where they differ, so that a pattern means the same in the folder. */
    private ObjectNode describedAs() {
        ObjectNode described = Json.object();
        String id = operation.source().get("operationId").text();
        if (!id.isEmpty() && !id.equals(operation.id())) {
            described.put("operationId", id);
        }
        List<String> tags = operation.source().get("tags").texts();
        if (!tags.stream().allMatch(BackendDraft.toolset(operation)::equalsIgnoreCase)) {
            tags.forEach(described.putArray("tags")::add);
        }
        return described;
    }

    private void describe(Parameter parameter, ObjectNode json) {
        json.put("name", parameter.name()).put("in", parameter.in()).put("required", parameter.required());
        if (parameter.style() != Styles.usualIn(parameter.place())) {
            json.put("style", Styles.nameOf(parameter.style()));
        }
        describeStyle(parameter.style(), parameter.explode(), parameter.allowReserved(), json);
        String mediaType = parameter.mediaType();
        (mediaType == null ? json : json.putObject("content").putObject(mediaType))
                .set("schema", write(parameter.schema()));
    }

    private void describe(Body body, ObjectNode json) {
        if (body.required() || body.isSaidToBeOptional()) {
            json.put("required", body.required());
        }
        ObjectNode media = json.putObject("content").putObject(body.mediaType());
        // As a shape, a form with files would be a second class, which nothing uses.
        boolean holdsFiles =
                body.kind() == MediaKind.MULTIPART && body.schema().everyPart().anyMatch(FileSchema::describesBytes);
        media.set("schema", holdsFiles ? body.schema().toJson(this::write) : write(body.schema()));
        body.encoding().forEach((field, encoding) -> {
            ObjectNode written = media.withObjectProperty("encoding").putObject(field);
            if (encoding.contentType() != null) {
                written.put("contentType", encoding.contentType());
            }
            if (encoding.style() != null) {
                written.put("style", Styles.nameOf(encoding.style()));
                describeStyle(encoding.style(), encoding.explode(), encoding.allowReserved(), written);
            }
        });
    }

    private void describe(Reply reply, ObjectNode json) {
        json.put("description", reply.isRedirect() ? "Redirect" : "Success");
        Schema schema = reply.schema();
        if (schema != null) {
            reply.mediaTypes()
                    .forEach(type ->
                            json.withObjectProperty("content").putObject(type).set("schema", write(schema)));
        }
    }

    private static void describeStyle(Operation.Style style, boolean explode, boolean allowReserved, ObjectNode json) {
        if (style == Operation.Style.DEEP_OBJECT || explode != Styles.usuallyExplodes(style)) {
            json.put("explode", explode);
        }
        if (allowReserved) {
            json.put("allowReserved", true);
        }
    }

    private ObjectNode write(Schema schema) {
        return shapes.write(schema, "shapes/");
    }
}
