package dev.chartermcp.spi.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One operation of the backend's OpenAPI.
 *
 * @param method in upper case
 * @param path a template such as {@code /agents/{agentId}}
 * @param replies every documented status
 * @param credentialFields where the request carries the server's credential; none is a parameter or in the body's schema
 * @param secretNames properties to remove from a reply wherever its schema does not list them
 */
public record Operation(
        String id,
        String method,
        String path,
        List<Parameter> parameters,
        @Nullable JsonNode bodySchema,
        List<Reply> replies,
        List<CredentialField> credentialFields,
        List<String> secretNames) {

    /** {@code place} is the query, a header or a field of the body. */
    public record CredentialField(Binding.Place place, String name) {}

    /** {@code in} is {@code path}, {@code query} or {@code header}. */
    public record Parameter(String name, String in, boolean required, JsonNode schema) {}

    /** The media type and schema are absent for a reply without a body. With {@code alsoStreams}, events may be asked for in place of JSON. */
    public record Reply(
            int status,
            @Nullable String mediaType,
            @Nullable JsonNode schema,
            boolean alsoStreams) {}
}
