package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.CharterFile;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;

/** Reads a successful reply as the type that a generated client's method returns. */
final class ClientReply {
    private final JavaType type;
    private final boolean isText;
    private final List<Integer> bodiless;
    private final RequiredFields required;

    ClientReply(Operation operation, ResolvableType returned) {
        type = Json.MAPPER.constructType(returned.getType());
        isText = type.hasRawClass(String.class)
                && operation.replies().stream()
                        .filter(reply -> reply.status() / 100 == 2)
                        .map(Operation.Reply::mediaType)
                        .filter(Objects::nonNull)
                        .limit(1)
                        .anyMatch(mediaType -> !MediaTypes.isJson(mediaType) && !mediaType.startsWith("*/*"));
        bodiless = operation.replies().stream()
                .filter(reply -> reply.schema() == null)
                .map(Operation.Reply::status)
                .toList();
        required = new RequiredFields(operation);
    }

    /** Null if the method returns no body, or the reply has none and is described so. */
    @Nullable
    Object read(BackendReply reply) {
        if (type.hasRawClass(Void.class)) {
            return null;
        }
        if (type.hasRawClass(CharterFile.class)) {
            return CharterFile.of(reply.bytes())
                    .withFilename(filenameOf(reply))
                    .withMediaType(reply.mediaType().isEmpty() ? null : reply.mediaType());
        }
        if (reply.isEmpty() && bodiless.contains(reply.status())) {
            return null;
        }
        return isText ? reply.text() : fromJson(reply.json());
    }

    private Object fromJson(JsonNode json) {
        if (json.isNull() && !type.isCollectionLikeType()) {
            throw BackendException.badReply("was null");
        }
        required.ensureIn(json);
        try {
            // Go, among others, writes an empty list as null.
            return Json.MAPPER.treeToValue(json.isNull() ? Json.array() : json, type);
        } catch (JacksonException mismatch) {
            String field = mismatch.getPath().stream()
                    .map(step -> requireNonNullElse(step.getPropertyName(), String.valueOf(step.getIndex())))
                    .collect(Collectors.joining("."));
            throw BackendException.badReply("does not match the contract" + (field.isEmpty() ? "" : " at " + field));
        }
    }

    private static @Nullable String filenameOf(BackendReply reply) {
        String disposition = reply.headers().get(HttpHeaders.CONTENT_DISPOSITION);
        try {
            return disposition == null
                    ? null
                    : ContentDisposition.parse(disposition).getFilename();
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }
}
